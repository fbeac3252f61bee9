//! Reads the first fault out of a sanitized build's stderr, and puts it in plain words.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FaultKind {
    UndefinedBehaviour,
    StackOverflow,
    /// A failed `assert` or an uncaught exception.
    Abort,
    Panic,
    /// Arithmetic that wraps around unless the build is sanitized.
    Overflow,
}

pub struct SanitizerReport {
    pub kind: FaultKind,
    /// The report begins at this offset in stderr.
    pub start: usize,
    /// A panic's message may have several lines.
    pub what: String,
    /// This part of the report says where the fault is, with the innermost frame first.
    pub trace: String,
    /// The trace passes these lines of the user's source, from the fault outwards.
    pub lines: Vec<usize>,
}

const UBSAN: &str = ": runtime error: ";
const ASAN: &str = "ERROR: AddressSanitizer: ";

/// Says whether the report of any sanitizer begins on this line.
pub fn begins_report(line: &str) -> bool {
    let is_heading = line.contains("ERROR: ") || line.starts_with("WARNING: ");
    line.contains(UBSAN) || (is_heading && line.contains("Sanitizer: "))
}

pub fn of_sanitizer(stderr: &str) -> Option<SanitizerReport> {
    let at = [UBSAN, ASAN].iter().filter_map(|heading| stderr.find(heading)).min()?;
    let (before, report) = stderr.split_at(stderr[..at].rfind('\n').map_or(0, |end| end + 1));
    // Later paragraphs say where the memory came from, which is not where the fault is.
    let trace = report.split("\n\n").next()?.to_string();
    let heading = report.lines().next()?;
    let (kind, what) = match heading.split_once(UBSAN) {
        Some((_, what)) => (FaultKind::UndefinedBehaviour, without_addresses(what)),
        None => of_address_sanitizer(heading.split_once(ASAN)?.1, report, before)?,
    };
    Some(SanitizerReport { kind, start: before.len(), what, trace, lines: Vec::new() })
}

fn of_address_sanitizer(heading: &str, report: &str, before: &str) -> Option<(FaultKind, String)> {
    let is_write = report.contains("\nWRITE of size") || report.contains("by a WRITE");
    let access = if is_write { "write" } else { "read" };
    let what = match heading.split([' ', ':']).next()? {
        "stack-overflow" => return Some(stack_overflow()),
        "ABRT" => return Some(of_abort(before, report)),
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
        "attempting" => "memory is freed that was not allocated".into(),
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
fn of_abort(before: &str, report: &str) -> (FaultKind, String) {
    let last_lines: Vec<&str> = before.lines().rev().take(5).collect();
    let after = |words: &str| last_lines.iter().find_map(|line| Some(line.split_once(words)?.1));
    // libstdc++ says "Assertion 'x' failed.", and libc++ "assertion x failed: reason".
    let of_libstdcxx = after("Assertion '").map(|rest| rest.trim_end_matches("' failed."));
    let of_libcxx = after(" assertion ").and_then(|rest| Some(rest.split_once(" failed: ")?.0));
    if let Some(condition) = of_libstdcxx.or(of_libcxx) {
        let what = format!("{} (the library requires {condition})", misuse(condition));
        return (FaultKind::UndefinedBehaviour, what);
    }
    // Up to GCC 11 the condition goes to stdout and is lost, but the next frame names the function.
    let mut frames = report.lines().skip_while(|line| !line.contains("__replacement_assert"));
    if let Some(caller) = frames.nth(1) {
        return (FaultKind::UndefinedBehaviour, misuse(caller).into());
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

/// Names the misuse from the library's condition, or from the name of its function.
fn misuse(words: &str) -> &'static str {
    let has_any = |marks: &[&str]| marks.iter().any(|mark| words.contains(mark));
    if has_any(&["__n < ", "__pos <= ", "operator[]"]) {
        "index out of bounds"
    } else if has_any(&["empty()", "::front(", "::back(", "::pop_", "::top("]) {
        "the container is empty"
    } else {
        "a library function is misused"
    }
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
        return Some(SanitizerReport {
            kind,
            start: line_start(at),
            what,
            trace: String::new(),
            lines: Vec::new(),
        });
    }
    let (before, trace) = stderr.split_once(" panicked at ")?;
    let is_message = |line: &&str| {
        !line.is_empty() && *line != "stack backtrace:" && !is_advice_on_backtraces(line)
    };
    let what = trace.lines().skip(1).take_while(is_message).collect::<Vec<&str>>().join("\n");
    // A division that overflows panics in every build.
    let wraps =
        what.ends_with(" with overflow") && !what.contains("divide") && !what.contains("remainder");
    let kind = if wraps { FaultKind::Overflow } else { FaultKind::Panic };
    Some(SanitizerReport {
        kind,
        start: line_start(before.len()),
        what,
        trace: trace.into(),
        lines: Vec::new(),
    })
}

pub fn is_advice_on_backtraces(line: &str) -> bool {
    line.starts_with("note: ") && line.contains("RUST_BACKTRACE")
}
