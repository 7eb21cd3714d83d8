// The interface through which every style traces rays.
#pragma once

#include <atomic>
#include <functional>

#include "geodesic/physics/transfer/polarized_transfer.h"
#include "geodesic/physics/transfer/transfer.h"
#include "geodesic/render/camera/pose.h"
#include "geodesic/render/tracing/world.h"

namespace geodesic::internal {

/// Counts the rays of a job, from all its threads.
struct RayCounts {
  std::atomic<std::uint64_t> traced = 0;
  std::atomic<std::uint64_t> failed = 0;
};

/// Joins a world's camera, solver and disk: it takes points of the image plane, and gives the ends of their
/// rays and their shaded hits. Any number of threads may use one at once.
class Tracer {
 public:
  /// Takes the index of a batch's first point, and the batch's results.
  using Receiver = std::function<void(std::size_t, const TracedBatch&)>;

  Tracer(const World& world, Isa isa, RayCounts& counts);

  /// Traces the points batch by batch, on the calling thread. The rays pass through any medium unchanged.
  void trace(std::span<const Point> points, RayOutputs wanted, const Receiver& receive) const;
  /// Does the same for views in the camera's frame.
  void trace(std::span<const Vec3> views, RayOutputs wanted, const Receiver& receive) const;
  /// Does the same on all threads, which then call `receive` at the same time.
  void trace_in_parallel(std::span<const Point> points, RayOutputs wanted, const Receiver& receive) const;

  bool has_medium() const { return transfer_ || polarized_transfer_; }
  bool has_polarized_medium() const { return polarized_transfer_ != nullptr; }
  /// The disk's medium, or null if it has none or a polarised one.
  const Medium* medium() const { return transfer_ ? &transfer_->medium() : nullptr; }
  /// The light of that medium along each view, on the calling thread. `Light` is double or Rgb.
  template <class Light>
  std::vector<MediumLight<Light>> trace_medium(std::span<const Vec3> views, PixelWidth width,
                                               const Tint<Light>& tint,
                                               std::span<const Emission<Light>> embedded = {}) const;
  /// What further gas around this world's hole needs to make its medium, and the transfer through that.
  EmitterSetting emitter_setting() const;
  Transfer transfer_through(std::unique_ptr<Medium> medium) const;
  /// The light of such gas along each view, on the calling thread. It must absorb none.
  std::vector<Emission<Rgb>> trace_emission(const Transfer& transfer, std::span<const Vec3> views,
                                            PixelWidth width, const Tint<Rgb>& tint) const;
  /// The light of the polarised medium along each view at each frequency, view by view, on the calling
  /// thread. North is the camera's up.
  std::vector<PolarizedLight> trace_polarized(std::span<const Vec3> views,
                                              std::span<const double> frequencies) const;
  /// Converts light whose north is along the projected spin axis to the camera's north.
  Stokes in_camera_basis(const Stokes& light) const;

  const World& world() const { return world_; }
  const Pose& pose() const { return pose_; }
  const Clock& clock() const { return clock_; }
  Isa isa() const { return isa_; }

  /// These make other tracers whose rays are added to the same counts.
  Tracer with_world(const World& world) const { return {world, isa_, counts_}; }
  Tracer with_disk(const Disk& disk) const;
  /// Makes a tracer with another camera, whose rays hit `plane` in place of the disk. That annulus may lie
  /// anywhere outside the horizon, and its hits are not shaded.
  Tracer with_view(const Camera& camera, const Annulus& plane) const;

 private:
  Tracer(World world, const Annulus& plane, Isa isa, RayCounts& counts);

  template <class Aim>
  void trace_batches(std::size_t count, const Aim& aim_batch, RayOutputs wanted,
                     const Receiver& receive) const;

  /// Calls `integrate(first, rays, energies)` for each batch of the views, with the arguments of
  /// Transfer::integrate.
  template <class Integrate>
  void for_each_medium_batch(std::span<const Vec3> views, const Integrate& integrate) const;

  World world_;
  Pose pose_;
  Clock clock_;
  Isa isa_;
  RayCounts& counts_;
  std::unique_ptr<Solver> solver_;
  std::unique_ptr<Surface> surface_;
  std::unique_ptr<Transfer> transfer_;
  std::unique_ptr<PolarizedTransfer> polarized_transfer_;
};

}  // namespace geodesic::internal
