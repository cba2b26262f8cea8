//! The operating system's side of the sockets. All that differs between systems is here.

use std::io;

use anyhow::{Context, Result};
use jupyter_protocol::{ConnectionInfo, Transport};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpListener;

pub use self::system::private_pair;

pub trait Connection: AsyncRead + AsyncWrite + Send + Unpin {}
impl<T: AsyncRead + AsyncWrite + Send + Unpin> Connection for T {}

/// Where clients connect.
pub enum Listener {
    Tcp(TcpListener),
    #[cfg(unix)]
    Ipc(system::IpcListener),
}

impl Listener {
    pub async fn bind(connection: &ConnectionInfo, port: u16) -> Result<Listener> {
        let ip = connection.ip.as_str();
        match connection.transport {
            Transport::TCP => {
                // ZeroMQ writes "every interface" as a star.
                let host = if ip == "*" { "0.0.0.0" } else { ip };
                let listener = TcpListener::bind((host, port)).await;
                listener.map(Listener::Tcp).with_context(|| format!("cannot listen on {ip}:{port}"))
            }
            #[cfg(unix)]
            Transport::IPC => {
                let path = format!("{ip}-{port}");
                let listener = system::IpcListener::bind(path.as_ref());
                listener.map(Listener::Ipc).with_context(|| format!("cannot listen on {path}"))
            }
            #[cfg(not(unix))]
            Transport::IPC => anyhow::bail!("the ipc transport needs a Unix system; use tcp"),
        }
    }

    pub async fn accept(&self) -> io::Result<Box<dyn Connection>> {
        match self {
            Listener::Tcp(listener) => {
                let (stream, _) = listener.accept().await?;
                stream.set_nodelay(true)?;
                Ok(Box::new(stream))
            }
            #[cfg(unix)]
            Listener::Ipc(ipc) => Ok(Box::new(ipc.listener.accept().await?.0)),
        }
    }
}

#[cfg(unix)]
mod system {
    use std::fs::{self, Permissions};
    use std::io;
    use std::os::unix::fs::{FileTypeExt, PermissionsExt};
    use std::os::unix::net;
    use std::path::{Path, PathBuf};

    use tokio::net::{UnixListener, UnixStream};

    /// A listener with one connection waiting on it, and the other end of that connection.
    /// Nobody else can connect: its name lasts a moment, in a folder that only we can enter.
    pub fn private_pair() -> io::Result<(zeromq::Listener, UnixStream)> {
        let folder =
            tempfile::Builder::new().permissions(Permissions::from_mode(0o700)).tempdir()?;
        let path = folder.path().join("zmq");
        let listener = net::UnixListener::bind(&path)?;
        let stream = net::UnixStream::connect(&path)?;
        stream.set_nonblocking(true)?;
        Ok((listener.into(), UnixStream::from_std(stream)?))
    }

    pub struct IpcListener {
        pub listener: UnixListener,
        path: PathBuf,
    }

    impl IpcListener {
        pub fn bind(path: &Path) -> io::Result<IpcListener> {
            // A kernel that was killed leaves its socket behind, with nobody listening.
            let is_socket = path.metadata().is_ok_and(|file| file.file_type().is_socket());
            if is_socket && net::UnixStream::connect(path).is_err() {
                fs::remove_file(path)?;
            }
            Ok(IpcListener { listener: UnixListener::bind(path)?, path: path.to_owned() })
        }
    }

    impl Drop for IpcListener {
        fn drop(&mut self) {
            let _ = fs::remove_file(&self.path);
        }
    }
}

#[cfg(not(unix))]
mod system {
    use std::io;
    use std::net::{self, Ipv4Addr};

    use tokio::net::TcpStream;

    /// A listener with one connection waiting on it, and the other end of that connection.
    /// The port is open to this machine for the moment until that connection is accepted.
    pub fn private_pair() -> io::Result<(zeromq::Listener, TcpStream)> {
        let listener = net::TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        let stream = net::TcpStream::connect(listener.local_addr()?)?;
        stream.set_nodelay(true)?;
        stream.set_nonblocking(true)?;
        Ok((listener.into(), TcpStream::from_std(stream)?))
    }
}
