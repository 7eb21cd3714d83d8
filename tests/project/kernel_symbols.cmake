# A function that a kernel shares with other objects could be linked into code for an older CPU.
# So each one that it exports must have the instruction set in its name.
set(number_avx2 1)
set(number_avx512 2)
execute_process(COMMAND ${NM} --defined-only --extern-only ${OBJECTS} OUTPUT_VARIABLE listing
                COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL " [TW] [^\n]+" functions "${listing}")
if(NOT functions)
  message(FATAL_ERROR "No functions found in ${OBJECTS}")
endif()
list(FILTER functions EXCLUDE REGEX "IsaE${number_${ISA}}E|__clang_call_terminate")
if(functions)
  message(FATAL_ERROR "Shared with the baseline: ${functions}")
endif()
