#pragma once

namespace cli {

/// From now on Ctrl-C, a hang-up or a scheduler's SIGTERM removes unfinished files before it ends the
/// program.
void clean_up_on_interrupt();

/// Its last message then. The text must last for ever.
void say_on_interrupt(const char* message);

}  // namespace cli
