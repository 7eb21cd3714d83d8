#include "geodesic/base/files/process.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <csignal>
#include <system_error>
#include <utility>

#include "geodesic/base/core/text.h"
#include "geodesic/base/files/unfinished.h"

namespace geodesic::internal {

// The connection is a socket, because writing to a closed pipe would raise SIGPIPE. The child gets its own
// process group, so that Ctrl-C reaches only the parent.
Process::Process(std::vector<std::string> arguments, std::FILE* input) : log_(std::tmpfile(), std::fclose) {
  assert(!arguments.empty());
  std::array<int, 2> ends{};
  if (!log_ || ::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    throw std::system_error(errno, std::generic_category());
  std::vector<char*> pointers(arguments.size() + 1, nullptr);
  std::ranges::transform(arguments, pointers.begin(), [](std::string& argument) { return argument.data(); });
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input == nullptr ? ends[0] : ::fileno(input), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, input == nullptr ? ::fileno(log_.get()) : ends[0],
                                   STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, ::fileno(log_.get()), STDERR_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const CleanupLists work;
  const int error = ::posix_spawnp(&id_, pointers[0], &actions, &attributes, pointers.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  ::close(ends[0]);
  socket_ = ends[1];
  if (error != 0) {
    ::close(socket_);
    throw std::system_error(error, std::generic_category());
  }
  work.processes.insert(id_);
}

Process::~Process() {
  if (socket_ < 0) return;
  ::kill(id_, SIGKILL);
  wait();
}

bool Process::write_input(std::span<const unsigned char> bytes) const {
  while (!bytes.empty()) {
    const ssize_t sent = ::send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return false;
    if (sent > 0) bytes = bytes.subspan(static_cast<std::size_t>(sent));
  }
  return true;
}

std::size_t Process::read_output(std::span<char> bytes) const {
  std::size_t done = 0;
  while (done < bytes.size()) {
    const ssize_t got = ::recv(socket_, bytes.data() + done, bytes.size() - done, 0);
    if (got == 0 || (got < 0 && errno != EINTR)) break;
    if (got > 0) done += static_cast<std::size_t>(got);
  }
  return done;
}

int Process::wait() {
  ::close(std::exchange(socket_, -1));
  int status = 0;
  while (::waitpid(id_, &status, 0) < 0 && errno == EINTR) {
  }
  CleanupLists().processes.erase(id_);
  return status;
}

std::optional<std::string> Process::finish() {
  assert(socket_ >= 0);
  const int status = wait();
  if (status == 0) return std::nullopt;
  std::string output(400, '\0');
  const bool rewound = std::fseek(log_.get(), 0, SEEK_SET) == 0;
  output.resize(rewound ? std::fread(output.data(), 1, output.size(), log_.get()) : 0);
  std::ranges::replace_if(
      output, [](unsigned char c) { return c < ' '; }, ' ');
  return fmt::format("{} {}{}{}", WIFEXITED(status) ? "status" : "signal",
                     WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status), output.empty() ? "" : ": ",
                     trimmed(output));
}

void start_detached(std::vector<std::string> arguments) {
  assert(!arguments.empty());
  std::vector<char*> pointers(arguments.size() + 1, nullptr);
  std::ranges::transform(arguments, pointers.begin(), [](std::string& argument) { return argument.data(); });
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  // In a group of its own, it does not get the terminal's Ctrl-C.
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  pid_t id = 0;
  const int error = ::posix_spawnp(&id, pointers[0], &actions, &attributes, pointers.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category());
}

}  // namespace geodesic::internal
