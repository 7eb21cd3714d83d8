#include "geodesic/api/job.h"
#include "interruptible.h"

namespace bindings {
namespace {

using geodesic::Picture;

/// The pixels of a channel, as a read-only buffer that keeps its picture alive.
struct ChannelBuffer {
  Picture owner;
  geodesic::ChannelView view;

  py::buffer_info info() const {
    constexpr py::ssize_t kSize = sizeof(float);
    return {const_cast<float*>(view.data),
            kSize,
            py::format_descriptor<float>::format(),
            2,
            {view.height, view.width},
            {kSize * static_cast<py::ssize_t>(view.stride), kSize},
            true};
  }
};

Picture render_picture(const geodesic::Scene& scene, const std::optional<std::array<int, 4>>& region,
                       const geodesic::Options& options, const py::object& progress) {
  geodesic::Job job = {scene, options};
  if (region) job.region = {(*region)[0], (*region)[1], (*region)[2], (*region)[3]};
  return run_interruptibly(progress, [&](std::stop_token stop, std::atomic<double>& done) {
    job.stop_token = std::move(stop);
    job.on_progress = [&done](double share) { done = share; };
    return job.run();
  });
}

}  // namespace

void bind_render(py::module_& module) {
  py::class_<ChannelBuffer>(module, "Channel", py::buffer_protocol()).def_buffer(&ChannelBuffer::info);
  py::class_<Picture>(module, "Picture")
      .def("width", &Picture::width)
      .def("height", &Picture::height)
      .def("channel_names", &Picture::channel_names)
      .def("channel",
           [](const Picture& picture, const std::string& name) {
             return ChannelBuffer{picture, picture.view(name)};
           })
      .def("pixel_hash", &Picture::pixel_hash, py::call_guard<py::gil_scoped_release>())
      .def("failed_rays", &Picture::failed_rays)
      .def("warnings", [](const Picture& picture) { return texts_of(picture.warnings()); })
      .def("save", [](const Picture& picture, const std::string& path) {
        return texts_of(without_gil([&] { return picture.save(path); }));
      });
  module.def("render", render_picture);
}

}  // namespace bindings
