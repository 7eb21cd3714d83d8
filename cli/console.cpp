#include "console.h"

#include <cerrno>
#include <iostream>
#include <system_error>

namespace cli {
namespace {

void check_stdout() {
  if (!std::cout) throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
}

}  // namespace

void print_data(std::string_view text) {
  std::cout << text;
  check_stdout();
}

void flush_data() {
  std::cout.flush();
  check_stdout();
}

void print_message(std::string_view text) { std::cerr << "render-blackhole: " << text << '\n'; }

}  // namespace cli
