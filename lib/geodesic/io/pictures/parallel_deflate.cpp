#include "geodesic/io/pictures/parallel_deflate.h"

#include <zlib.h>

#include <cassert>

#include "geodesic/base/core/parallel.h"

namespace geodesic::internal {
namespace {

struct DeflatedPiece {
  std::vector<unsigned char> bytes;
  uLong checksum = 0;
  std::size_t plain_size = 0;
};

int strategy_for(const std::vector<unsigned char>& plain, Repeats repeats) {
  constexpr std::size_t kStride = 61;
  if (repeats == Repeats::any) return Z_DEFAULT_STRATEGY;
  std::size_t zeros = 0;
  for (std::size_t i = 0; i < plain.size(); i += kStride) zeros += plain[i] == 0 ? 1U : 0U;
  // Looking for runs takes time, and gains little unless most of the bytes are zero.
  return 2 * kStride * zeros > plain.size() ? Z_RLE : Z_HUFFMAN_ONLY;
}

/// Returns bare deflate blocks that end on a byte boundary, so that another piece can follow them.
DeflatedPiece deflated(std::vector<unsigned char> plain, Repeats repeats, bool is_last) {
  constexpr int kLevel = 3;
  constexpr int kMemoryLevel = 8;
  constexpr uLong kRoomForFlush = 16;
  z_stream stream = {};
  const int strategy = strategy_for(plain, repeats);
  if (deflateInit2(&stream, kLevel, Z_DEFLATED, -MAX_WBITS, kMemoryLevel, strategy) != Z_OK)
    throw std::bad_alloc();
  std::vector<unsigned char> bytes(deflateBound(&stream, plain.size()) + kRoomForFlush);
  stream.next_in = plain.data();
  stream.avail_in = static_cast<uInt>(plain.size());
  stream.next_out = bytes.data();
  stream.avail_out = static_cast<uInt>(bytes.size());
  deflate(&stream, is_last ? Z_FINISH : Z_SYNC_FLUSH);
  deflateEnd(&stream);
  assert(stream.avail_in == 0 && stream.avail_out > 0);
  return {{bytes.data(), stream.next_out}, adler32_z(1, plain.data(), plain.size()), plain.size()};
}

}  // namespace

std::vector<std::vector<unsigned char>> deflate_in_parallel(
    std::size_t count, Repeats repeats, const std::function<std::vector<unsigned char>(std::size_t)>& piece) {
  assert(count > 0);
  std::vector<DeflatedPiece> pieces(count);
  parallel_for(count, [&](std::size_t i) { pieces[i] = deflated(piece(i), repeats, i + 1 == count); });
  std::vector<std::vector<unsigned char>> parts;
  parts.reserve(count);
  uLong checksum = 1;
  for (DeflatedPiece& done : pieces) {
    checksum = adler32_combine(checksum, done.checksum, static_cast<z_off_t>(done.plain_size));
    parts.push_back(std::move(done.bytes));
  }
  // The header announces a window of 32 KiB and a fast level. The checksum is big-endian.
  parts.front().insert(parts.front().begin(), {0x78, 0x5e});
  for (const unsigned shift : {24U, 16U, 8U, 0U})
    parts.back().push_back(static_cast<unsigned char>(checksum >> shift));
  return parts;
}

}  // namespace geodesic::internal
