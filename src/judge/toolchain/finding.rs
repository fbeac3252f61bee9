//! Reads the first fault out of a checked build's stderr, and puts it in plain words.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    UndefinedBehaviour,
    StackOverflow,
    /// A panic, a failed `assert` or an uncaught exception.
    Abort,
}

pub struct Finding {
    pub kind: Kind,
    pub what: String,
    /// The part of the report that says where, innermost frame first.
    pub trace: String,
}

const UBSAN: &str = ": runtime error: ";
const ASAN: &str = "ERROR: AddressSanitizer: ";

/// Whether the report of any sanitizer begins on this line.
pub fn begins_report(line: &str) -> bool {
    let is_heading = line.contains("ERROR: ") || line.starts_with("WARNING: ");
    line.contains(UBSAN) || (is_heading && line.contains("Sanitizer: "))
}

pub fn of_sanitizer(stderr: &str) -> Option<Finding> {
    let at = [UBSAN, ASAN].iter().filter_map(|heading| stderr.find(heading)).min()?;
    let (before, report) = stderr.split_at(stderr[..at].rfind('\n').map_or(0, |end| end + 1));
    // Later paragraphs say where the memory came from, which is not where the fault is.
    let trace = report.split("\n\n").next()?.to_string();
    let heading = report.lines().next()?;
    let (kind, what) = match heading.split_once(UBSAN) {
        Some((_, what)) => (Kind::UndefinedBehaviour, without_addresses(what)),
        None => of_address_sanitizer(heading.split_once(ASAN)?.1, report, before)?,
    };
    Some(Finding { kind, what, trace })
}

fn of_address_sanitizer(heading: &str, report: &str, before: &str) -> Option<(Kind, String)> {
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
        "attempting" => "memory is freed that was not allocated".into(),
        // The sanitizer's own limits, which are no fault of the program.
        "requested" | "allocator" | "out" | "failed" => return None,
        name => name.into(),
    };
    Some((Kind::UndefinedBehaviour, what))
}

fn stack_overflow() -> (Kind, String) {
    (Kind::StackOverflow, "the recursion is too deep, or a local array too large".into())
}

/// The reason for an abort was printed just before it.
fn of_abort(before: &str) -> (Kind, String) {
    let last_lines: Vec<&str> = before.lines().rev().take(5).collect();
    let after = |words: &str| last_lines.iter().find_map(|line| Some(line.split_once(words)?.1));
    if let Some(condition) = after("Assertion '") {
        let condition = condition.trim_end_matches("' failed.");
        let what = match condition {
            "__n < this->size()" | "__pos <= size()" => "index out of bounds",
            "!this->empty()" | "!empty()" => "the container is empty",
            _ => "a library function is misused",
        };
        return (Kind::UndefinedBehaviour, format!("{what} (the library requires {condition})"));
    }
    let what =
        match (after("Assertion `"), after("after throwing an instance of "), after("what():")) {
            (Some(condition), ..) => {
                format!("assert({}) failed", condition.trim_end_matches("' failed."))
            }
            (_, Some(class), Some(text)) => format!("uncaught {class}: {}", text.trim()),
            (_, Some(class), None) => format!("uncaught {class}"),
            _ => "abort() was called".into(),
        };
    (Kind::Abort, what)
}

/// Addresses differ from run to run, and tell the user nothing.
fn without_addresses(what: &str) -> String {
    let words: Vec<&str> = what.split(' ').filter(|word| !word.starts_with("0x")).collect();
    words.join(" ")
}

pub fn of_panic(stderr: &str) -> Option<Finding> {
    if stderr.contains("has overflowed its stack") {
        let (kind, what) = stack_overflow();
        return Some(Finding { kind, what, trace: String::new() });
    }
    let (_, trace) = stderr.split_once(" panicked at ")?;
    Some(Finding { kind: Kind::Abort, what: trace.lines().nth(1)?.into(), trace: trace.into() })
}
