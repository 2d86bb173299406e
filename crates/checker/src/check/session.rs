//! The command's end of a worker process.

use std::io::{self, BufReader, ErrorKind};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{env, iter};

use anyhow::{Context, Result, anyhow};

use super::wire::{self, Greeting, Reply, Request};

/// A card's runtime takes a while to start, however quick its calls are.
const LEAST_TIME_TO_START: Duration = Duration::from_secs(30);

pub struct Session {
    worker: Child,
    socket: BufReader<UnixStream>,
    timeout: Duration,
    /// The SoC that was asked for.
    pub wanted: Option<String>,
    /// The SoC that the library reports.
    pub soc: Option<String>,
}

impl Session {
    /// A simulator takes the SoC that is `wanted`; a card stays what it is.
    pub fn start(files: &[PathBuf], wanted: Option<&str>, timeout: Duration, verbose: bool) -> Result<Session> {
        let (socket, workers_end) = UnixStream::pair()?;
        let inherited = env::var_os("LD_LIBRARY_PATH").filter(|path| !path.is_empty());
        let folder = files[0].parent().context("the library has no folder")?.to_owned();
        let search_path = env::join_paths(iter::once(folder).chain(inherited.iter().flat_map(env::split_paths)));
        let chatter = || if verbose { Stdio::from(io::stderr()) } else { Stdio::null() };
        let worker = Command::new(env::current_exe()?)
            .arg(super::WORKER_COMMAND)
            .args(files)
            .envs(search_path.ok().map(|path| ("LD_LIBRARY_PATH", path)))
            .envs(wanted.map(|soc| ("ACLSIM_SOC", soc)))
            .stdin(OwnedFd::from(workers_end))
            .stdout(chatter())
            .stderr(chatter())
            .spawn()
            .context("cannot start a process for the library")?;
        let wanted = wanted.map(str::to_owned);
        let mut session = Session { worker, socket: BufReader::new(socket), timeout, wanted, soc: None };
        session.wait_at_most(timeout.max(LEAST_TIME_TO_START))?;
        let greeting = wire::receive::<Greeting>(&mut session.socket).map_err(|error| session.end(&error));
        let soc = greeting.and_then(|(greeting, _)| greeting);
        session.soc = soc.map_err(|reason| anyhow!("cannot use {}: {reason}", files[0].display()))?;
        session.wait_at_most(timeout)?;
        Ok(session)
    }

    fn wait_at_most(&mut self, timeout: Duration) -> io::Result<()> {
        self.timeout = timeout;
        self.socket.get_ref().set_read_timeout(Some(timeout))?;
        self.socket.get_ref().set_write_timeout(Some(timeout))
    }

    /// A crash or a hang comes back as [`Reply::Failed`], after which the session is of no more use.
    pub fn exchange(&mut self, request: &Request, buffers: &[&[u8]]) -> (Reply, Vec<Vec<u8>>) {
        let answer = wire::send(self.socket.get_ref(), request, buffers).and_then(|()| wire::receive(&mut self.socket));
        answer.unwrap_or_else(|error| (Reply::Failed(self.end(&error)), Vec::new()))
    }

    /// Ends a worker that stopped answering, and says what became of it.
    fn end(&mut self, error: &io::Error) -> String {
        let ending = self.worker.kill().and_then(|()| self.worker.wait());
        match ending {
            _ if error.kind() == ErrorKind::WouldBlock => format!("the library hung for {} s", self.timeout.as_secs()),
            Ok(status) => format!("the library ended the process ({status})"),
            Err(error) => format!("the library's process was lost ({error})"),
        }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        // Lets the worker release the device, which it has done when its end of the socket closes.
        let _ = self.socket.get_ref().shutdown(Shutdown::Write);
        let _ = io::copy(&mut self.socket, &mut io::sink());
        let _ = self.worker.kill();
        let _ = self.worker.wait();
    }
}
