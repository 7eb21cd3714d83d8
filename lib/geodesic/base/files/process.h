#pragma once

#include <cstdio>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace geodesic::internal {

/// A child process whose standard input this program writes, or whose standard output it reads. It is started
/// without a shell, and is killed if it is still running when this object is destroyed.
class Process {
 public:
  /// The first argument names the program, which is looked up on the PATH. The constructor throws
  /// std::system_error if the program cannot be started.
  explicit Process(std::vector<std::string> arguments) : Process(std::move(arguments), nullptr) {}
  /// Starts a child that reads the file `input`, and whose standard output read_output() returns.
  Process(std::vector<std::string> arguments, std::FILE* input);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  /// Writes to the child's standard input. Returns false if the child has stopped reading.
  bool write_input(std::span<const unsigned char> bytes) const;
  /// Fills `bytes` from the child's standard output. Returns their number, which is smaller only at its end.
  std::size_t read_output(std::span<char> bytes) const;
  /// Closes the connection to the child and waits for it to exit; call this only once. If the child failed,
  /// this returns its exit status or signal and the beginning of its messages.
  std::optional<std::string> finish();

 private:
  int wait();

  std::unique_ptr<std::FILE, int (*)(std::FILE*)> log_;
  int socket_ = -1;
  int id_ = 0;
};

/// Starts a program that may outlive this one, without a shell and without input or output. Throws
/// std::system_error if it cannot be started.
void start_detached(std::vector<std::string> arguments);

}  // namespace geodesic::internal
