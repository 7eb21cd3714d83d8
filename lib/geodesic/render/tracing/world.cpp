#include "geodesic/render/tracing/world.h"

#include <cassert>

#include "geodesic/physics/geodesics/artistic_solver.h"
#include "geodesic/render/camera/pose.h"
#include "geodesic/render/tracing/shader_frame.h"

namespace geodesic::internal {
namespace {

CameraSetup camera_setup_of(const World& world) {
  const Viewpoint* view = world.camera->viewpoint();
  const Pose pose(world.camera, world.black_hole);
  const Axes facing = facing_axes(*world.camera);
  CameraSetup camera = {has_plain_camera(world), -(view == nullptr ? 1 : view->radius()) * facing.forward};
  // On the spin axis, the position does not tell the azimuth.
  const bool is_on_axis = length(Point{facing.forward.x, facing.forward.y}) < 1e-6;
  if (pose.is_turned() || is_on_axis) camera.axes = facing.to_outer(pose.camera_axes());
  camera.is_static = view != nullptr && view->motion == Motion::at_rest;
  camera.launches_in_coordinates = view != nullptr && view->launch == RayLaunch::coordinate;
  return camera;
}

TraceSetup trace_setup_of(const World& world, const Annulus& plane) {
  return {world.black_hole.spin, world.camera->observer(world.black_hole.spin), plane,
          camera_setup_of(world)};
}

}  // namespace

bool has_plain_camera(const World& world) {
  const Viewpoint* view = world.camera->viewpoint();
  return Pose(world.camera, world.black_hole).is_identity() && !world.camera->info().zooms_to_fit &&
         (view == nullptr || !view->hole_size);
}

Clock clock_of(const World& world) {
  Clock clock = world.clock;
  if (!world.solver->info().is_exact) clock.travel_time = false;
  if (const Viewpoint* view = world.camera->viewpoint())
    clock.camera_delay = view->radius() + 2 * log(view->radius());
  return clock;
}

HoleField hole_field_of(const World& world) {
  assert(world.system.has_value());
  HoleField field = {world.system->holes, {}};
  const Axes turn = rotation_about_spin(world.camera->azimuth);
  double mass = 0;
  for (PointMass& hole : field.holes) {
    hole.position = turn.to_inner(hole.position - world.system->target);
    mass += hole.mass;
  }
  if (const Viewpoint* view = world.camera->viewpoint()) {
    const double radius = isotropic_radius(view->distance, std::min(mass, view->distance / 2));
    field.camera = -radius * axes_facing_hole(distant_observer(view->inclination)).forward;
  }
  return field;
}

Observer flat_observer(const Camera& camera) {
  Observer observer = distant_observer(camera->inclination);
  observer.distant = camera->is_at_infinity();
  return observer;
}

std::unique_ptr<Solver> build_solver(const World& world, const Annulus& plane, Isa isa) {
  if (world.system && world.black_hole.present) {
    const Observer observer = flat_observer(world.camera);
    if (world.system->holes.empty()) return build_flat_solver(observer);
    return build_many_hole_solver(hole_field_of(world), observer, world.solver->info().max_steps,
                                  world.system->steps, isa);
  }
  if (!world.black_hole.present) return build_flat_solver(flat_observer(world.camera));
  return world.solver->build(trace_setup_of(world, plane), isa);
}

std::optional<ShaderProblem> shader_problem_of(const World& world) {
  if (world.system) return std::nullopt;
  return world.solver->shader_problem(trace_setup_of(world, world.annulus()));
}

Frame frame_of(const World& world, int width, int height) {
  const Frame frame = world.camera->frame(width, height);
  const std::optional<ShaderProblem> shader = shader_problem_of(world);
  return shader ? as_in_shader(frame, *shader) : frame;
}

}  // namespace geodesic::internal
