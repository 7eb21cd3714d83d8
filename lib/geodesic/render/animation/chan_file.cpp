#include "geodesic/render/animation/chan_file.h"

#include <algorithm>
#include <array>
#include <memory>
#include <sstream>
#include <vector>

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/text.h"
#include "geodesic/base/math/quaternion.h"

namespace geodesic::internal {
namespace {

constexpr std::size_t kPoseColumns = 7;

struct ChanRow {
  double frame;
  Vec3 position;
  Quaternion rotation;
  std::optional<double> vertical_fov;
};

std::vector<double> numbers_in(const std::string& line) {
  std::vector<double> numbers;
  std::istringstream words(line.substr(0, line.find('#')));
  for (std::string word; words >> word;) {
    const std::optional<double> number = parse_number(word);
    if (!number)
      throw Error(
          "column {}: expected a number, found {}; a row is numbers with decimal points, separated by spaces "
          "or tabs",
          numbers.size() + 1, in_quotes(word));
    if (abs(*number) > 1e12)
      throw Error("column {}: {} is past the limit of 1e12", numbers.size() + 1, *number);
    numbers.push_back(*number);
  }
  return numbers;
}

ChanRow chan_row_of(const std::vector<double>& numbers, const std::string& rotation_order) {
  if (numbers.size() != kPoseColumns && numbers.size() != kPoseColumns + 1)
    throw Error(
        "expected 7 or 8 numbers (frame, translation, rotation and the vertical field of view), found {}",
        numbers.size());
  ChanRow row = {numbers[0], {numbers[1], numbers[2], numbers[3]}, {}, {}};
  constexpr std::array<Vec3, 3> kAxes = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  for (const char name : rotation_order) {
    const auto axis = static_cast<std::size_t>(name - 'X');
    row.rotation = Quaternion::about(kAxes.at(axis), numbers[4 + axis]) * row.rotation;
  }
  if (numbers.size() == kPoseColumns) return row;
  if (numbers.back() <= 0 || numbers.back() > 179.9)
    throw Error("column 8: {} is not a vertical field of view, which is above 0 and at most 179.9 degrees",
                numbers.back());
  row.vertical_fov = numbers.back();
  return row;
}

void add_chan_row(const ChanRow& row, std::vector<ChanRow>& rows) {
  if (!rows.empty() && row.frame <= rows.back().frame)
    throw Error("frames must be in order, and {} is not after {}", row.frame, rows.back().frame);
  if (!rows.empty() && row.vertical_fov.has_value() != rows.back().vertical_fov.has_value())
    throw Error("it has {} numbers, unlike the row before it", kPoseColumns + (row.vertical_fov ? 1 : 0));
  rows.push_back(row);
}

CameraSample between_rows(const std::vector<ChanRow>& rows, double frame) {
  const auto next = std::ranges::upper_bound(rows, frame, {}, &ChanRow::frame);
  const ChanRow& from = next == rows.begin() ? *next : *(next - 1);
  const ChanRow& to = next == rows.end() ? from : *next;
  const double share = to.frame > from.frame ? (frame - from.frame) / (to.frame - from.frame) : 0;
  const Quaternion rotation = slerp(from.rotation, to.rotation, share);
  CameraSample sample = {from.position + share * (to.position - from.position),
                         rotation.rotated({0, 0, -1}),
                         rotation.rotated({0, 1, 0}),
                         {}};
  if (from.vertical_fov && to.vertical_fov)
    sample.vertical_fov = *from.vertical_fov + share * (*to.vertical_fov - *from.vertical_fov);
  return sample;
}

}  // namespace

CameraMotion read_chan(std::string_view text, const std::string& rotation_order, const std::string& source) {
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  if (text.find('\0') != std::string_view::npos)
    throw Error("{}: it is not UTF-8 text; save it as such", source);
  const auto rows = std::make_shared<std::vector<ChanRow>>();
  const std::vector<std::string> lines = split(text, text.find('\n') == std::string_view::npos ? '\r' : '\n');
  for (std::size_t i = 0; i < lines.size(); ++i) {
    try {
      if (const std::vector<double> numbers = numbers_in(lines[i]); !numbers.empty())
        add_chan_row(chan_row_of(numbers, rotation_order), *rows);
    } catch (const Error& error) {
      throw Error("{}:{}: {}", source, i + 1, error.what());
    }
  }
  if (rows->empty()) throw Error("{}: it has no rows, and so no camera", source);
  return {rows->front().frame,
          rows->back().frame,
          true,
          std::nullopt,
          rows->front().vertical_fov.has_value(),
          [rows](double frame) { return between_rows(*rows, frame); }};
}

}  // namespace geodesic::internal
