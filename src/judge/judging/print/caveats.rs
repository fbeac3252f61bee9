//! The words for each caveat: a note on the last line, and for some a remark above it.

use crate::judging::values::{Caveat, Shortage};
use crate::terminal::{clip, escape, escape_path, first_few, grouped, indented, plural};
use crate::toolchain::languages::sanitizer::FaultKind;
use std::mem::discriminant;

/// Caveats of one kind are worded together, so each group here holds one kind and is not empty.
pub fn by_kind(caveats: &[Caveat]) -> impl Iterator<Item = &[Caveat]> {
    caveats.chunk_by(|one, next| discriminant(one) == discriminant(next))
}

pub fn note(group: &[Caveat]) -> String {
    let count = group.len() as u64;
    match &group[0] {
        Caveat::Fault { kind: FaultKind::FailedRead(_), .. } => "a read by cin failed".into(),
        Caveat::Fault { kind: FaultKind::Overflow, place } => format!("overflow {place}"),
        Caveat::Fault { place, .. } => format!("undefined behaviour {place}"),
        Caveat::NotSanitized => "it was not run with sanitizers".into(),
        Caveat::NotRun(count) => format!("{} not run", grouped(*count as u64)),
        Caveat::Unanswered(1) => "1 input has no answer".into(),
        Caveat::Unanswered(count) => format!("{} inputs have no answer", grouped(*count as u64)),
        Caveat::UnreadInput => "it never read its input".into(),
        Caveat::UnusedCases(cases) => format!("{} not used", plural(cases.len() as u64, "case")),
        Caveat::UnusedFiles(files) => format!("{} not used", plural(files.len() as u64, "file")),
        Caveat::OwnOutput(_) => {
            format!("{} may be your program's own output", plural(count, "answer"))
        }
        Caveat::TwoAnswers { .. } => {
            format!("{} with two different answers", plural(count, "input"))
        }
        Caveat::NotCompared => "answers not compared, as there is no --reference".into(),
        Caveat::CheckerAlone => "judged by the checker alone, as there is no --reference".into(),
        Caveat::FewInputs(Shortage::Time) => "that is few, so give more --seconds".into(),
        Caveat::FewInputs(Shortage::SlowReference) => {
            "that is few, and a quicker reference would allow more".into()
        }
        Caveat::FewInputs(Shortage::Seeding) => {
            "that is few, so seed the generator from its last argument".into()
        }
        Caveat::NoTimeForLargest => "there was no time for the largest inputs".into(),
        Caveat::LargestTooLarge => "the largest inputs were not tried".into(),
        Caveat::Leaned => {
            "the values were leaned, so check this input against the statement".into()
        }
        Caveat::ConstantInput => "every seed gave the same input".into(),
        Caveat::ConstantReference => "the reference gave the same answer to every input".into(),
        Caveat::RulesFromSource(options) => format!("the source chose{options}"),
        Caveat::TrailingSpaces => "trailing spaces were ignored".into(),
        Caveat::SanitizedLimits => "a run went past the limits, which --sanitize raises".into(),
        Caveat::ExtraTime => "a run needed the doubled time that Java gets".into(),
        Caveat::CheckerSaidOtherwise(message) => {
            format!("but the checker said '{}'", clip(message.lines().next().unwrap_or_default()))
        }
        Caveat::CheckerOnlyCrashes => "the checker was never seen to reject an output".into(),
        Caveat::CheckerAcceptsNonsense => {
            "but the checker also accepts a plainly wrong output".into()
        }
    }
}

pub fn remark(group: &[Caveat]) -> Vec<String> {
    match &group[0] {
        Caveat::UnusedCases(cases) => listing(
            "These cases may belong to another problem, so they were not used:",
            cases.iter().map(escape),
        ),
        Caveat::UnusedFiles(files) => listing(
            "These files are in no case, so they were not used:",
            files.iter().map(|file| escape_path(file)),
        ),
        Caveat::OwnOutput(_) => listing(
            "Your program may have written these files itself, and then they prove nothing.\n\
             If one is the right answer, rename it to end in .ans:",
            group.iter().map(files_of),
        ),
        Caveat::TwoAnswers { .. } => listing(
            "These answers differ. Remove the one that is wrong:",
            group.iter().map(files_of),
        ),
        Caveat::CheckerSaidOtherwise(_) => vec![
            "\nThe checker exited with 0, but printed other words for your output than for the answer.\n\
             Only its exit code counts. If those words mean a wrong output, make it exit with 1 there.".into(),
        ],
        Caveat::CheckerOnlyCrashes => {
            vec!["\nThe checker crashed on the wrong outputs that it was shown. Make it exit with 1 for those.".into()]
        }
        Caveat::LargestTooLarge => vec![
            "\nThe generator printed too much, or took too long, on the largest inputs. If the statement limits\n\
             the sum of the sizes, as it often does for many tests, keep that sum within its limit.".into(),
        ],
        Caveat::Leaned => vec![
            "\nYour program passed the inputs with plain values. For this one the judge steered the generator's\n\
             values, which may break a promise of the statement, such as that all numbers differ.\n\
             If it does, let the generator keep or assert that promise, or add --no-lean.".into(),
        ],
        _ => Vec::new(),
    }
}

fn files_of(caveat: &Caveat) -> String {
    match caveat {
        Caveat::OwnOutput(file) => escape_path(file),
        Caveat::TwoAnswers { used, other } => {
            format!("{} was used, and {} was not", escape_path(used), escape_path(other))
        }
        _ => String::new(),
    }
}

fn listing(heading: &str, names: impl Iterator<Item = String>) -> Vec<String> {
    [vec![format!("\n{heading}")], indented(first_few(names))].concat()
}
