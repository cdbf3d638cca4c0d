//! Reading a trace while a game writes it.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    path::{Path, PathBuf},
    sync::{
        Arc, Weak,
        mpsc::{Receiver, SendError, SyncSender, sync_channel},
    },
    thread,
    time::Duration,
};

use crate::{Header, Reader, Record, TraceError, error::require_files};

/// From one look at a file that has not grown to the next.
const POLL: Duration = Duration::from_millis(20);
/// If this many of the last bytes read are no longer in their place, the file has been begun again.
const REMEMBERED_BYTES: usize = 4096;
/// How much news may wait to be taken.
const BACKLOG: usize = 4096;

/// What has come of a file since the last news.
pub enum News {
    /// A battle begins, in place of any before it.
    Begun(Arc<Header>),
    /// Records, up to a frame, an edit or the end.
    Grown(Vec<Record>),
    /// Nothing more comes until the file is begun again.
    Failed(TraceError),
}

/// Reads a file on a thread of its own, waiting for it to exist and to grow, until it is dropped.
pub struct Follower {
    news: Receiver<News>,
    _wanted: Arc<()>,
}

impl Follower {
    pub fn new(path: &Path) -> Self {
        let ((sender, news), wanted) = (sync_channel(BACKLOG), Arc::new(()));
        let mut tail = Tail { path: path.into(), read: 0, last: Vec::new(), wanted: Arc::downgrade(&wanted) };
        thread::spawn(move || {
            while tail.wanted.strong_count() > 0 && tail.read_battle(&sender).is_ok() {
                (tail.read, tail.last) = (0, Vec::new());
            }
        });
        Self { news, _wanted: wanted }
    }

    /// The next news, if there is any within this time.
    pub fn next(&self, patience: Duration) -> Option<News> {
        self.news.recv_timeout(patience).ok()
    }
}

/// A file that seems to end only when it is begun again, or is no longer wanted.
struct Tail {
    path: PathBuf,
    read: u64,
    last: Vec<u8>,
    wanted: Weak<()>,
}

/// Why a [`Tail`] gives no more.
const OVER: io::ErrorKind = io::ErrorKind::ConnectionReset;

impl Tail {
    fn read_battle(&mut self, sender: &SyncSender<News>) -> Result<(), SendError<News>> {
        let (path, mut records) = (self.path.clone(), Vec::new());
        let failure = match Reader::new(&mut *self, &path) {
            Err(error) => Some(error),
            Ok(mut reader) => {
                sender.send(News::Begun(reader.header().clone()))?;
                loop {
                    match reader.next() {
                        Some(Ok(record @ (Record::Frame(_) | Record::Edit(_) | Record::End(_)))) => {
                            records.push(record);
                            sender.send(News::Grown(std::mem::take(&mut records)))?;
                        }
                        Some(Ok(record)) => records.push(record),
                        last => break last.and_then(Result::err),
                    }
                }
            }
        };
        if let Some(error) =
            failure.filter(|it| !matches!(it, TraceError::Read { source, .. } if source.kind() == OVER))
        {
            sender.send(News::Failed(error))?;
            while io::copy(self, &mut io::sink()).is_err_and(|error| error.kind() != OVER) {
                thread::sleep(POLL);
            }
        }
        Ok(())
    }

    /// It opens the file each time, which finds one that has been replaced and holds no lock on it.
    fn look(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = match require_files().and_then(|()| File::open(&self.path)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(0),
            file => file?,
        };
        file.seek(SeekFrom::Start(self.read - self.last.len() as u64))?;
        let mut found = Vec::new();
        file.take((self.last.len() + buffer.len()) as u64).read_to_end(&mut found)?;
        let new = found.strip_prefix(&self.last[..]).ok_or(OVER)?;
        buffer[..new.len()].copy_from_slice(new);
        self.read += new.len() as u64;
        self.last = found[found.len().saturating_sub(REMEMBERED_BYTES)..].to_vec();
        Ok(new.len())
    }
}

impl Read for Tail {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.wanted.strong_count() > 0 {
            match self.look(buffer)? {
                0 if !buffer.is_empty() => thread::sleep(POLL),
                count => return Ok(count),
            }
        }
        Err(OVER.into())
    }
}
