#pragma once

namespace cli {

/// From now on Ctrl-C, a hang-up or a scheduler's SIGTERM removes unfinished files before it ends the
/// program.
void clean_up_on_interrupt();

}  // namespace cli
