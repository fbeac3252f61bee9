//! Spares an interpreter its start, which is most of the time of a small run. As in AFL, it is started once
//! and then forked for each run.
//!
//! An order holds the run's folder, the number of its arguments, those arguments, and its variables as
//! `NAME=VALUE`, with a zero byte between each two.

use super::host::{ForkServer, Sinks};
use super::limits::{Limits, Measured};
use std::collections::HashMap;
use std::ffi::OsString;
use std::io;
use std::process::Command;

/// Each program has its own server, or `None` if that has failed.
#[derive(Default)]
pub struct Forks(HashMap<Vec<OsString>, Option<ForkServer>>);

impl Forks {
    /// `server` is started unless it is running already. The run takes the folder and the variables of
    /// `ordinary`. After an error, the program is never forked again.
    pub fn run(
        &mut self,
        server: Command,
        ordinary: &Command,
        args: &[OsString],
        limits: Limits,
        sinks: Sinks,
    ) -> io::Result<Measured> {
        let program = server.get_args().map(OsString::from).collect();
        let slot =
            self.0.entry(program).or_insert_with(|| ForkServer::start(server, limits.stack).ok());
        let mut server = slot.take().ok_or(io::ErrorKind::Unsupported)?;
        let measured = server.run(&order(ordinary, args), limits, sinks)?;
        *slot = Some(server);
        Ok(Measured { was_forked: true, ..measured })
    }
}

fn order(ordinary: &Command, args: &[OsString]) -> Vec<u8> {
    let folder = ordinary.get_current_dir().map(OsString::from).unwrap_or_default();
    let variables =
        ordinary.get_envs().filter_map(|(name, value)| Some([name, value?].join("=".as_ref())));
    let fields: Vec<OsString> = [folder, args.len().to_string().into()]
        .into_iter()
        .chain(args.iter().cloned())
        .chain(variables)
        .collect();
    fields.join("\0".as_ref()).into_encoded_bytes()
}
