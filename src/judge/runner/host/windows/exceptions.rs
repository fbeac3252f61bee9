//! What an exit code means: a crashed program ends with the code of its exception.

use crate::runner::limits::Ending;
use std::io;

const STATUS_BREAKPOINT: u32 = 0x8000_0003;
const STATUS_ACCESS_VIOLATION: u32 = 0xC000_0005;
const STATUS_ILLEGAL_INSTRUCTION: u32 = 0xC000_001D;
const STATUS_INVALID_IMAGE_FORMAT: u32 = 0xC000_007B;
const STATUS_FLOAT_DIVIDE_BY_ZERO: u32 = 0xC000_008E;
const STATUS_INTEGER_DIVIDE_BY_ZERO: u32 = 0xC000_0094;
const STATUS_INTEGER_OVERFLOW: u32 = 0xC000_0095;
const STATUS_STACK_OVERFLOW: u32 = 0xC000_00FD;
const STATUS_DLL_NOT_FOUND: u32 = 0xC000_0135;
const STATUS_ENTRYPOINT_NOT_FOUND: u32 = 0xC000_0139;
pub const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;
const STATUS_DLL_INIT_FAILED: u32 = 0xC000_0142;
const STATUS_HEAP_CORRUPTION: u32 = 0xC000_0374;
const STATUS_STACK_BUFFER_OVERRUN: u32 = 0xC000_0409;

pub fn ending(exit_code: i32) -> io::Result<Ending> {
    let code = exit_code as u32;
    let name = match code {
        0 => return Ok(Ending::Success),
        STATUS_DLL_NOT_FOUND
        | STATUS_ENTRYPOINT_NOT_FOUND
        | STATUS_DLL_INIT_FAILED
        | STATUS_INVALID_IMAGE_FORMAT => {
            return Err(io::Error::other(format!(
                "a DLL that it needs is missing or does not fit ({code:#X})"
            )));
        }
        STATUS_ACCESS_VIOLATION => "an access violation",
        STATUS_STACK_OVERFLOW => "a stack overflow",
        STATUS_INTEGER_DIVIDE_BY_ZERO | STATUS_FLOAT_DIVIDE_BY_ZERO => "a division by zero",
        STATUS_INTEGER_OVERFLOW => "an overflow in a division",
        STATUS_ILLEGAL_INSTRUCTION => "an illegal instruction",
        STATUS_HEAP_CORRUPTION => "a damaged heap",
        STATUS_STACK_BUFFER_OVERRUN => "an abort or a buffer overrun",
        STATUS_BREAKPOINT => "a breakpoint",
        0xC000_0000..0xD000_0000 => "an exception",
        _ => return Ok(Ending::ExitCode(exit_code)),
    };
    Ok(Ending::Crash(format!("{name} ({code:#X})")))
}
