// The constants of a scene. Lengths are in units of the hole's mass M, and u is 1/r. A switch is 0 or 1.
struct Scene {
  float span;  // The picture's extent on the image plane: its width if `distant`, or else its height.
  float center_x;
  float center_y;
  float sin_inclination;
  float cos_inclination;
  float start_distance;
  float lapse;  // A photon seen along the unit vector (right, up, forward) has E = lapse + drag*right
  float drag;
  float twist;         // and L = twist*right.
  float radial_speed;  // This is sqrt(1 - 2/r) at the camera.
  float step_size;
  float max_steps;
  float horizon_u;
  float escape_u;
  float spin;
  float disk_inner_u;
  float disk_outer_u;
  float isco_x;      // This is sqrt(r) at the innermost stable circular orbit.
  float flux_scale;  // This is 1/F_max.
  float weight_1;    // The Page-Thorne flux has four terms weight*ln((sqrt(r) - root)*scale).
  float root_1;
  float scale_1;
  float weight_2;
  float root_2;
  float scale_2;
  float weight_3;
  float root_3;
  float scale_3;
  float weight_4;
  float root_4;
  float scale_4;
  float midpoint;         // This switches the marcher from RK4 to the midpoint method.
  float curvature_steps;  // This switches it to steps that depend on the force.
  float near_field_spin;  // This switches it to a spin force that falls as the fourth power of the radius.
  float distant;          // These three switches describe the camera.
  float is_static;
  float coordinate_launch;
  float cos_azimuth;  // place_camera fills in the rest.
  float sin_azimuth;
  float right_x;  // The camera's axes, in the frame that faces the hole.
  float right_y;
  float right_z;
  float up_x;
  float up_y;
  float up_z;
  float forward_x;
  float forward_y;
  float forward_z;
  float right_scale;  // The lengths that an observer measures for a unit of each flat coordinate.
  float up_scale;
  float forward_scale;
  float drift;  // The speed at which the hole drags that observer past one at rest.
};
