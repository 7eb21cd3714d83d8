#pragma once

#include "geodesic/render/styles/scene_settings.h"

namespace geodesic::internal {

/// Changes the keys of a scene, and records their old values in its `animation.changes`.
class TrackedKeys final : public TrackedScene {
 public:
  /// The scene must outlive this object.
  explicit TrackedKeys(SceneSettings& scene) : scene_(scene) {}

  const World& world() const override { return scene_.world; }
  const Animation& animation() const override { return scene_.animation; }
  const SoundSettings& sound() const override { return scene_.sound; }
  bool has_system() const override { return !scene_.system.bodies.empty(); }
  double length_unit() const override { return scene_.units.length_in_m(); }
  Range range_of(const std::string& path) const override;
  std::optional<double> number(const std::string& path) const override;
  void set_number(const std::string& path, double value) override;
  void set(const std::string& path, const FieldValue& value) override;

 private:
  SceneSettings& scene_;
};

}  // namespace geodesic::internal
