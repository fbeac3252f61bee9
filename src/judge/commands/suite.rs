//! The cases that `judge test` runs: built in, from a folder, or cut from `--input`.

use super::attempt::judge_case;
use crate::error::{Context, Result, fail};
use crate::puzzles::board::{Board, MOST_BOARDS};
use crate::puzzles::cases::{self, Case};
use crate::puzzles::{Problem, input};
use crate::report::{escape, note};
use crate::runner::check_support;
use crate::runner::desk::{Desk, nameless_file};
use crate::runner::folder::{self, CaseFiles};
use crate::runner::text::Clean;
use crate::runner::verdict::Outcome;
use std::io::{BufReader, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};

pub enum AnyCase {
    Made(Case),
    /// Its name, input and answer.
    Files(String, [PathBuf; 2]),
}

impl AnyCase {
    pub fn name(&self) -> String {
        let (AnyCase::Made(Case { name, .. }) | AnyCase::Files(name, _)) = self;
        escape(name)
    }

    pub fn boards(&self) -> &[Board] {
        match self {
            AnyCase::Made(case) => &case.boards,
            AnyCase::Files(..) => &[],
        }
    }

    pub fn judge(&self, desk: &mut Desk) -> Result<Outcome> {
        let open = |path: &Path| Clean::open(path).at(path.display());
        match self {
            AnyCase::Made(case) => judge_case(desk, case),
            AnyCase::Files(_, [input, answer]) => desk.judge(open(input)?, open(answer)?),
        }
    }
}

pub struct Suite {
    pub count: u64,
    pub name_width: usize,
    pub cases: Box<dyn Iterator<Item = Result<AnyCase>>>,
}

impl Suite {
    fn of<T: 'static>(
        list: Vec<T>,
        name: fn(&T) -> String,
        case: impl Fn(T) -> AnyCase + 'static,
    ) -> Suite {
        let name_width = list.iter().map(|item| name(item).chars().count()).max().unwrap_or(0);
        Suite {
            count: list.len() as u64,
            name_width,
            cases: Box::new(list.into_iter().map(case).map(Ok)),
        }
    }

    pub fn built_in(problem: Problem) -> Suite {
        Suite::of(cases::built_in(problem), |case| case.name.clone(), AnyCase::Made)
    }

    pub fn in_folder(path: &Path) -> Result<Suite> {
        if !path.is_dir() {
            return fail(format!(
                "'{}' is not hdu2514, lanqiao or a folder of cases",
                path.display()
            ));
        }
        let found = folder::find(path)?;
        for answer in found.answers_without_input {
            note(format!("{}: skipped, as it has no .in file", answer.display()));
        }
        let root = path.to_owned();
        let case =
            move |files: CaseFiles| AnyCase::Files(files.name(), files.input_and_answer(&root));
        Ok(Suite::of(found.cases, CaseFiles::name, case))
    }

    /// The boards wait in a scratch file, as the judge must stay small however many there are.
    pub fn from_input(path: &Path) -> Result<Suite> {
        check_support()?;
        let (name, scratch) = (path.display().to_string(), "cannot store the boards");
        let mut stored = BufWriter::new(nameless_file()?);
        let text = BufReader::new(Clean::open(path).at(&name)?);
        let summary = input::read(&name, text, |board| stored.write_all(&board.0).at(scratch))?;
        if let Some(line) = summary.ignored_from {
            note(format!("{name}: line {line}: the text after the last board is ignored"));
        }
        let mut stored = stored.into_inner().at(scratch)?;
        stored.rewind().at(scratch)?;
        let total = summary.boards;
        let label = |first: u64, last: u64| format!("boards {first}-{last}");
        let cases = (0..total).step_by(MOST_BOARDS).map(move |done| {
            let mut boards = vec![Board::EMPTY; MOST_BOARDS.min((total - done) as usize)];
            boards.iter_mut().try_for_each(|board| stored.read_exact(&mut board.0)).at(scratch)?;
            Ok(AnyCase::Made(Case::of_boards(label(done + 1, done + boards.len() as u64), &boards)))
        });
        let (count, name_width) = (total.div_ceil(MOST_BOARDS as u64), label(total, total).len());
        Ok(Suite { count, name_width, cases: Box::new(cases) })
    }
}
