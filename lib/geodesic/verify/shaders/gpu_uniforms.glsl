// With none of these set, the shader draws the scene that it was exported from. Each replaces its part of that
// scene once it is not 0. Once camera_position is set, the first four are all taken as they stand.
uniform float spin;
uniform vec3 camera_position;  // The hole is at the origin.
uniform vec3 camera_forward;   // If it is 0, the camera faces the hole.
uniform vec3 camera_up;        // If it is 0, the spin axis points up in the picture.
uniform float SPAN_UNIFORM;

void apply_uniforms() {
  bool is_placed = camera_position != vec3(0.0);
  set_spin(is_placed || spin != 0.0 ? spin : SCENE_SPIN);
  place_camera(is_placed ? M_PER_UNIT * FROM_OWN_AXES(camera_position) : SCENE_POSITION,
               is_placed || camera_forward != vec3(0.0) ? FROM_OWN_AXES(camera_forward) : SCENE_FORWARD,
               is_placed || camera_up != vec3(0.0) ? FROM_OWN_AXES(camera_up) : SCENE_UP);
  if (SPAN_UNIFORM > 0.0) scene.span = SPAN_FACTOR * SPAN_UNIFORM;
}
