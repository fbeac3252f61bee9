//! Reads the faults out of a sanitized build's stderr, and puts them in plain words.

use crate::toolchain::languages::location::Location;

/// The kinds that matter most come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FaultKind {
    UndefinedBehaviour,
    StackOverflow,
    /// A failed `assert` or an uncaught exception.
    Abort,
    Panic,
    /// Arithmetic that is undefined in C and C++, but after which a program usually goes on.
    SignedOverflow,
    /// Arithmetic that wraps around unless the build is sanitized.
    Overflow,
    /// `cin` failed before the end of the input, at this offset if that is known.
    FailedRead(Option<u64>),
}

impl FaultKind {
    /// Gives the kind without what differs from one input to the next.
    pub fn rank(self) -> FaultKind {
        if matches!(self, FaultKind::FailedRead(_)) { FaultKind::FailedRead(None) } else { self }
    }

    pub fn is_undefined(self) -> bool {
        matches!(self, FaultKind::UndefinedBehaviour | FaultKind::SignedOverflow)
    }
}

pub struct SanitizerReport {
    pub kind: FaultKind,
    /// The report begins at this offset in stderr.
    pub start: usize,
    /// A panic's message may have several lines.
    pub what: String,
    /// This part of the report says where the fault is, with the innermost frame first.
    pub trace: String,
    /// The trace passes these lines of the user's files, from the fault outwards.
    pub frames: Vec<Location>,
}

impl SanitizerReport {
    pub fn new(kind: FaultKind, start: usize, what: impl Into<String>) -> SanitizerReport {
        SanitizerReport { kind, start, what: what.into(), trace: String::new(), frames: Vec::new() }
    }
}

const LOOSE_COMPARATOR: &str = "the comparator of this sort is not strict, so sort may crash or hang.\n\
    For two equal elements it must return false. Write < or >, and not <= or >=.";
pub const BAD_FREE: &str = "memory is freed that was not allocated";
const OVERFLOW_WORDS: [&str; 3] = ["signed integer overflow", "negation of", "shift exponent"];
/// The headers in `sanitized/` print these three.
pub const INDEX_AT_END: &str = "judge: an index at the end";
const FAILED_READ: &str = "judge: a read failed at byte ";
const LIBRARY_ASSERTION: &str = "Assertion '";
const UBSAN: &str = ": runtime error: ";
const ASAN: &str = "ERROR: AddressSanitizer: ";

/// Says whether the report of any sanitizer begins on this line.
pub fn begins_report(line: &str) -> bool {
    let is_heading = line.contains("ERROR: ") || line.starts_with("WARNING: ");
    line.contains(UBSAN)
        || line.starts_with(INDEX_AT_END)
        || (is_heading && line.contains("Sanitizer: "))
}

pub fn of_sanitizers(stderr: &str) -> Vec<SanitizerReport> {
    let mut reports: Vec<SanitizerReport> = Vec::new();
    let mut start: usize = 0;
    for line in stderr.split_inclusive('\n') {
        let (before, report) = stderr.split_at(start);
        let heading = line.trim_end();
        let fault = if let Some((_, what)) = heading.split_once(UBSAN) {
            let goes_on = OVERFLOW_WORDS.iter().any(|words| what.starts_with(words));
            let kind =
                if goes_on { FaultKind::SignedOverflow } else { FaultKind::UndefinedBehaviour };
            Some((kind, without_addresses(what)))
        } else if let Some((_, heading)) = heading.split_once(ASAN) {
            of_address_sanitizer(heading, report, before)
        } else if let Some(offset) = heading.strip_prefix(FAILED_READ) {
            Some((FaultKind::FailedRead(offset.parse().ok()), String::new()))
        } else if heading == INDEX_AT_END {
            Some((FaultKind::UndefinedBehaviour, misuse("__n < this->size()")))
        } else if heading.starts_with(LIBRARY_ASSERTION) && !report.contains(ASAN) {
            Some(of_abort(heading))
        } else {
            None
        };
        reports.extend(fault.map(|(kind, what)| SanitizerReport {
            trace: trace_of(report),
            ..SanitizerReport::new(kind, start, what)
        }));
        start += line.len();
    }
    reports
}

/// Later paragraphs say where the memory came from, which is not where the fault is.
fn trace_of(report: &str) -> String {
    let mut lines = report.split_inclusive('\n');
    let heading = lines.next();
    heading
        .into_iter()
        .chain(lines.take_while(|line| !line.trim().is_empty() && !begins_report(line)))
        .collect()
}

fn of_address_sanitizer(heading: &str, report: &str, before: &str) -> Option<(FaultKind, String)> {
    let is_write = report.contains("\nWRITE of size") || report.contains("by a WRITE");
    let access = if is_write { "write" } else { "read" };
    let what = match heading.split([' ', ':']).next()? {
        "stack-overflow" => return Some(stack_overflow()),
        "ABRT" => return Some(of_abort(before)),
        "FPE" => "integer division by zero".into(),
        "SEGV" if report.contains("the zero page") => format!("{access} through a null pointer"),
        "SEGV" | "BUS" => "access to an invalid address".into(),
        "global-buffer-overflow" => format!("{access} outside a global array"),
        "stack-buffer-overflow" | "stack-buffer-underflow" | "dynamic-stack-buffer-overflow" => {
            format!("{access} outside a local variable or array")
        }
        "heap-buffer-overflow" | "container-overflow" => {
            format!("{access} outside a block of heap memory")
        }
        "heap-use-after-free" => format!("{access} of memory that was freed or moved"),
        "stack-use-after-scope" | "stack-use-after-return" => {
            format!("{access} of a local variable that no longer exists")
        }
        "attempting" if heading.contains("double-free") => "memory is freed twice".into(),
        "attempting" => BAD_FREE.into(),
        // These are the sanitizer's own limits, which are no fault of the program.
        "requested" | "allocator" | "out" | "failed" => return None,
        name => name.into(),
    };
    Some((FaultKind::UndefinedBehaviour, what))
}

fn stack_overflow() -> (FaultKind, String) {
    (FaultKind::StackOverflow, "the recursion is too deep, or a local array too large".into())
}

/// The reason for an abort was printed just before it.
fn of_abort(before: &str) -> (FaultKind, String) {
    let last_lines: Vec<&str> = before.lines().rev().take(5).collect();
    let after = |words: &str| last_lines.iter().find_map(|line| Some(line.split_once(words)?.1));
    // libstdc++ says "Assertion 'x' failed.", and libc++ "assertion x failed: reason".
    let of_libstdcxx = after(LIBRARY_ASSERTION).map(|rest| rest.trim_end_matches("' failed."));
    let of_libcxx = after(" assertion ").and_then(|rest| Some(rest.split_once(" failed: ")?.0));
    if let Some(condition) = of_libstdcxx.or(of_libcxx) {
        let is_loose =
            last_lines.iter().any(|line| line.replace('-', " ").contains("strict weak ordering"));
        let what = if is_loose { LOOSE_COMPARATOR.into() } else { misuse(condition) };
        return (FaultKind::UndefinedBehaviour, what);
    }
    let of_libcxxabi =
        after("uncaught exception of type ").map(|rest| match rest.split_once(": ") {
            Some((class, text)) => format!("'{class}': {text}"),
            None => format!("'{rest}'"),
        });
    let of_libsupcxx =
        after("after throwing an instance of ").map(|class| match after("what():") {
            Some(text) => format!("{class}: {}", text.trim()),
            None => class.into(),
        });
    let what = match (after("Assertion `"), of_libsupcxx.or(of_libcxxabi)) {
        (Some(condition), _) => {
            format!("assert({}) failed", condition.trim_end_matches("' failed."))
        }
        (None, Some(exception)) => format!("uncaught {exception}"),
        (None, None) => "abort() was called".into(),
    };
    (FaultKind::Abort, what)
}

fn misuse(condition: &str) -> String {
    let what = if condition.contains("__n < ") || condition.contains("__pos <= ") {
        "index out of bounds"
    } else if condition.contains("empty()") {
        "the container is empty"
    } else {
        "a library function is misused"
    };
    format!("{what} (the library requires {condition})")
}

/// Addresses differ from run to run, and tell the user nothing.
fn without_addresses(what: &str) -> String {
    let words: Vec<&str> = what.split(' ').filter(|word| !word.starts_with("0x")).collect();
    words.join(" ")
}

pub fn of_panic(stderr: &str) -> Option<SanitizerReport> {
    let line_start = |at: usize| stderr[..at].rfind('\n').map_or(0, |end| end + 1);
    if let Some(at) = stderr.find("has overflowed its stack") {
        let (kind, what) = stack_overflow();
        return Some(SanitizerReport::new(kind, line_start(at), what));
    }
    let (before, trace) = stderr.split_once(" panicked at ")?;
    let is_message = |line: &&str| {
        !line.is_empty() && *line != "stack backtrace:" && !is_advice_on_backtraces(line)
    };
    let what = trace.lines().skip(1).take_while(is_message).collect::<Vec<&str>>().join("\n");
    // A division that overflows panics in every build.
    let wraps =
        what.ends_with(" with overflow") && !what.contains("divide") && !what.contains("remainder");
    let kind = if what.starts_with("unsafe precondition") {
        FaultKind::UndefinedBehaviour
    } else if wraps {
        FaultKind::Overflow
    } else {
        FaultKind::Panic
    };
    Some(SanitizerReport {
        trace: trace.into(),
        ..SanitizerReport::new(kind, line_start(before.len()), what)
    })
}

pub fn is_advice_on_backtraces(line: &str) -> bool {
    line.starts_with("note: ") && line.contains("RUST_BACKTRACE")
}
