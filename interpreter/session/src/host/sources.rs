//! Finding the files that commands and `#include` name, and turning their bytes into text.

use std::future::poll_fn;
use std::task::Poll;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::UTF_8;
use stackbook_machine::{Contents, Files, HostFile, Stream};
use stackbook_source::{Source, quoted};

use crate::{Host, Limits, Session};

/// Text whose lines all end in `\n`.
pub struct DecodedSource {
    pub text: String,
    /// A line for standard error, if the text may not be what its author saw.
    pub remark: Option<String>,
}

impl DecodedSource {
    /// The error is a sentence for the user.
    pub fn new(name: &str, bytes: &[u8], largest: usize) -> Result<DecodedSource, String> {
        if bytes.len() > largest {
            return Err(format!("`{name}` is larger than the limit of {} MiB.", largest >> 20));
        }
        let guess = std::str::from_utf8(bytes).map(|_| UTF_8).unwrap_or_else(|_| {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(bytes, true);
            detector.guess(None, Utf8Detection::Deny)
        });
        // A byte-order mark overrules the guess.
        let (text, encoding, is_damaged) = guess.decode(bytes);
        let (is_unicode, encoding) = (encoding.output_encoding() == UTF_8, encoding.name());
        let remark = match (is_unicode, is_damaged) {
            (true, false) => None,
            (false, false) => Some(format!("is not Unicode, and was read as {encoding}")),
            (_, true) => {
                Some(format!("was read as {encoding}, with \u{FFFD} for the bytes that are not"))
            }
        };
        Ok(DecodedSource {
            text: text.replace("\r\n", "\n").replace('\r', "\n"),
            remark: remark.map(|remark| format!("{} {remark}.\n", quoted(name))),
        })
    }

    /// Gives the text, after passing on the remark.
    pub fn tell(self, host: &mut dyn Host) -> String {
        self.remark.into_iter().for_each(|line| host.write(Stream::Error, line.as_bytes()));
        self.text
    }
}

impl Session {
    /// Takes what C's `-I` and `-D` give: folders, and `NAME` or `NAME=VALUE`.
    pub fn configure_preprocessor(&mut self, include_folders: &[String], definitions: &[String]) {
        let line = |definition: &String| {
            let first_line = definition.lines().next().unwrap_or_default();
            let (name, value) = first_line.split_once('=').unwrap_or((first_line, "1"));
            format!("#define {name} {value}\n")
        };
        let text: String = definitions.iter().map(line).collect();
        let sources = &mut self.world.program.sources;
        sources.include_folders = include_folders.into();
        sources.predefined =
            (!text.is_empty()).then(|| sources.add(Source::new("the command line", text)));
    }

    /// A file in memory, or else the host's. The error is a sentence for the user.
    pub async fn read_file(&self, path: &str, host: &mut dyn Host) -> Result<Contents, String> {
        poll_fn(|_| find(path, self.machine().files(), &mut |path| host.fetch_file(path))).await
    }
}

/// How a compiler reads what is included.
pub(crate) struct Includes<'a> {
    pub files: &'a Files,
    pub fetch: &'a mut dyn FnMut(&str) -> Poll<HostFile>,
    pub remarks: &'a mut Vec<String>,
}

impl Includes<'_> {
    /// `#include` looks beside the including file, whereas a file of cells makes its `%%file`s in
    /// the working directory. So those are tried last.
    pub fn read(&mut self, path: &str) -> Result<String, String> {
        let Poll::Ready(found) = find(path, self.files, self.fetch) else {
            return Err(format!("`{path}` has not arrived yet. Run the cell again."));
        };
        let mut endings = path.match_indices('/').map(|(at, _)| &path[at + 1..]);
        let made = |reason| endings.find_map(|it| self.files.find_made(it)).cloned().ok_or(reason);
        let source =
            DecodedSource::new(path, &found.or_else(made)?, Limits::default().source_bytes)?;
        self.remarks.extend(source.remark.filter(|remark| !self.remarks.contains(remark)));
        Ok(source.text)
    }
}

fn find(
    path: &str,
    files: &Files,
    fetch: &mut dyn FnMut(&str) -> Poll<HostFile>,
) -> Poll<Result<Contents, String>> {
    let found = files.own(path).map_or_else(|| fetch(path), Poll::Ready);
    found.map(|found| match found {
        HostFile::File(contents) => Ok(contents),
        HostFile::Folder => Err(format!("`{path}` is not a regular file.")),
        HostFile::Missing => Err(format!("There is no file `{path}`.")),
        HostFile::Refused(sentence) => Err(sentence),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decoded(bytes: &[u8]) -> (String, Option<String>) {
        let source = DecodedSource::new("a.c", bytes, 8 << 20).unwrap();
        (source.text, source.remark)
    }

    #[test]
    fn unicode_gives_the_same_text_however_it_is_marked() {
        let utf16: Vec<u8> = "\u{feff}합\r1".encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in ["합\n1".as_bytes(), "\u{feff}합\r\n1".as_bytes(), &utf16] {
            assert_eq!(decoded(bytes), ("합\n1".into(), None));
        }
    }

    #[test]
    fn another_encoding_is_read_and_named() {
        use encoding_rs::{EUC_KR, SHIFT_JIS, WINDOWS_1252};
        for (text, encoding) in [
            ("// 합계를 구한다", EUC_KR),
            ("/* résumé */", WINDOWS_1252),
            ("// 合計を表示する", SHIFT_JIS),
        ] {
            let remark = format!("`a.c` is not Unicode, and was read as {}.\n", encoding.name());
            assert_eq!(decoded(&encoding.encode(text).0), (text.into(), Some(remark)));
        }
    }

    #[test]
    fn damage_is_not_passed_over_in_silence() {
        assert!(decoded(b"\xef\xbb\xbfa\xff").1.unwrap().contains("UTF-8, with \u{FFFD}"));
    }

    #[test]
    fn size_is_bounded() {
        let refusal = DecodedSource::new("a.c", &vec![b' '; (1 << 20) + 1], 1 << 20).err();
        assert_eq!(refusal.unwrap(), "`a.c` is larger than the limit of 1 MiB.");
    }
}
