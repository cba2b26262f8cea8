//! What a program is told when it cannot have what it asks of a file.

use stackbook_machine::{
    ALL_FILE_BYTES, FILE_BYTES, FileError, MOST_FILES, MOST_OPEN_FILES, NativeCall, Stop,
};
use stackbook_source::{Diagnostic, ErrorKind, with_commas};

use crate::errors::Errno;

/// `None` means that the call fails, and `errno` says why.
#[inline]
pub fn settle<T>(call: &mut NativeCall, attempt: Result<T, FileError>) -> Result<Option<T>, Stop> {
    attempt.map(Some).or_else(|error| fail(call, error).and(Ok(None)))
}

/// A failure that a real system would not have had is explained too, since `errno` cannot do that.
#[cold]
fn fail(call: &mut NativeCall, error: FileError) -> Result<(), Stop> {
    let limit = |sentence: String| Some((ErrorKind::LimitExceeded, sentence));
    let refusal = |sentence: &str| Some((ErrorKind::Unsupported, sentence.to_owned()));
    let (errno, explanation) = match error {
        FileError::NeedsHost(path) => return Err(call.ask_for_file(path)),
        FileError::Missing => (Errno::NoEntry, None),
        FileError::Exists => (Errno::Exists, None),
        FileError::IsFolder => (Errno::IsFolder, None),
        FileError::IsNotFolder => (Errno::IsNotFolder, None),
        FileError::IsNotEmpty => (Errno::IsNotEmpty, None),
        FileError::NameTooLong => (Errno::NameTooLong, None),
        FileError::BadDescriptor => (Errno::BadDescriptor, None),
        FileError::CannotSeek => (Errno::CannotSeek, None),
        FileError::Refused(sentence) => (Errno::NoEntry, refusal(&sentence)),
        FileError::Outside => {
            (Errno::Denied, refusal("A program may write only under the working directory."))
        }
        FileError::TooManyOpen => {
            let most = with_commas(MOST_OPEN_FILES as u64);
            (Errno::TooManyOpen, limit(format!("At most {most} files can be open at once.")))
        }
        FileError::TooManyFiles => {
            let most = with_commas(MOST_FILES as u64);
            (Errno::NoSpace, limit(format!("At most {most} files can be made.")))
        }
        FileError::TooLarge => {
            (Errno::TooLarge, limit(format!("A file can hold {} MiB.", FILE_BYTES >> 20)))
        }
        FileError::NoMemory => {
            let sentence = "Files are kept in memory, and this kernel may use no more.";
            (Errno::NoSpace, Some((ErrorKind::OutOfMemory, sentence.into())))
        }
        FileError::NoRoom => (
            Errno::NoSpace,
            limit(format!("All files together can hold {} MiB.", ALL_FILE_BYTES >> 20)),
        ),
    };
    if let Some((kind, sentence)) = explanation {
        call.warn(Diagnostic::new(kind, format!("{} fails. {sentence}", call.subject())));
    }
    errno.set(call);
    Ok(())
}
