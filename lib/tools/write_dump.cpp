// Writes a made-up dump of a torus: write_dump FILE N1 N2 N3 OUTER_RADIUS TIME [--compress]
//
// The dumps in scenes/polarized were written with "32 20 12 30 TIME --compress", for the times 0 and 20. The
// writer uses the C library's functions, whose last bits differ between CPUs, so writing them again can
// change their golden image.
#include <iostream>

#include "dump_writer.h"

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv, argv + argc);
  if (words.size() < 7)
    throw std::invalid_argument("usage: write_dump FILE N1 N2 N3 OUTER_RADIUS TIME [--compress]");
  geodesic::internal::DumpContents dump = geodesic::internal::torus_dump(
      {.size = {std::stoul(words[2]), std::stoul(words[3]), std::stoul(words[4])},
       .outer_radius = std::stod(words[5]),
       .time = std::stod(words[6])});
  dump.is_compressed = words.back() == "--compress";
  dump.write(words[1]);
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
