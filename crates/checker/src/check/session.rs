//! The command's end of a worker process.

use std::io::{self, BufReader, ErrorKind};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{env, iter};

use aclsim_protocol::product::Soc;
use aclsim_protocol::settings;
use anyhow::{Context, Result, anyhow};

use super::wire::{self, Greeting, Reply, Request};

/// The hidden subcommand whose arguments must go to `serve`.
pub const WORKER_COMMAND: &str = "check-worker";

/// A card's runtime takes a while to start, however quick its calls are.
const LEAST_TIME_TO_START: Duration = Duration::from_secs(30);

pub struct Session {
    worker: Child,
    socket: BufReader<UnixStream>,
    pub timeout: Duration,
    /// The SoC that was asked for.
    pub wanted: Option<String>,
    /// The SoC that the library reports.
    pub soc: Option<String>,
    /// A device that has failed once fails all that follows.
    pub has_failed: bool,
}

/// How to start a session.
pub struct Setup<'s> {
    /// The files to look for a symbol in.
    pub files: &'s [PathBuf],
    /// A simulator takes this SoC; a card stays what it is.
    pub wanted: Option<&'s str>,
    /// The threads of aclsim's kernels.
    pub threads: Option<usize>,
    pub timeout: Duration,
    pub verbose: bool,
}

/// The product of a SoC, or of a product's own name.
pub fn product_of(name: &str) -> Option<&'static str> {
    Soc::named(name).ok().map(|soc| soc.product.name)
}

impl Session {
    /// Runs the current program again, which must hand [`WORKER_COMMAND`] to the worker.
    pub fn start(Setup { files, wanted, threads, timeout, verbose }: Setup) -> Result<Session> {
        let (socket, workers_end) = UnixStream::pair()?;
        let inherited = env::var_os("LD_LIBRARY_PATH").filter(|path| !path.is_empty());
        let folder = files[0].parent().context("the library has no folder")?.to_owned();
        let search_path = env::join_paths(iter::once(folder).chain(inherited.iter().flat_map(env::split_paths)));
        let chatter = || if verbose { Stdio::from(io::stderr()) } else { Stdio::null() };
        let worker = Command::new(env::current_exe()?)
            .arg(WORKER_COMMAND)
            .args(files)
            .envs(search_path.ok().map(|path| ("LD_LIBRARY_PATH", path)))
            .envs(wanted.map(|soc| (settings::SOC, soc)))
            .envs(threads.map(|count| (settings::THREADS, count.to_string())))
            .stdin(OwnedFd::from(workers_end))
            .stdout(chatter())
            .stderr(chatter())
            .spawn()
            .context("cannot start a process for the library")?;
        let wanted = wanted.map(str::to_owned);
        let mut session =
            Session { worker, socket: BufReader::new(socket), timeout, wanted, soc: None, has_failed: false };
        session.wait_at_most(timeout.max(LEAST_TIME_TO_START))?;
        let greeting = wire::receive::<Greeting>(&mut session.socket).map_err(|error| session.end(&error));
        let soc = greeting.and_then(|(greeting, _)| greeting);
        session.soc = soc.map_err(|reason| anyhow!("cannot use {}: {reason}", files[0].display()))?;
        session.wait_at_most(timeout)?;
        Ok(session)
    }

    pub fn product(&self) -> Option<&'static str> {
        product_of(self.soc.as_deref()?)
    }

    fn wait_at_most(&mut self, timeout: Duration) -> io::Result<()> {
        self.timeout = timeout;
        self.socket.get_ref().set_read_timeout(Some(timeout))?;
        self.socket.get_ref().set_write_timeout(Some(timeout))
    }

    /// A crash or a hang comes back as [`Reply::Failed`], after which the session is of no more use.
    pub fn exchange(&mut self, request: &Request, buffers: &[&[u8]]) -> (Reply, Vec<Vec<u8>>) {
        let answer = wire::send(self.socket.get_ref(), request, buffers).and_then(|()| wire::receive(&mut self.socket));
        let answer = answer.unwrap_or_else(|error| (Reply::Failed(self.end(&error)), Vec::new()));
        self.has_failed |= matches!(answer.0, Reply::Failed(_));
        answer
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
