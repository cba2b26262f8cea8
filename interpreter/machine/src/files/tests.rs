use super::*;

const READ: Permissions = Permissions { read: true, write: false, only_append: false };
const WRITE: Permissions = Permissions { read: false, write: true, only_append: false };
const NEW: Creation = Creation { creates: true, empties: true, must_be_new: false };

/// Tries until the host, which has these files, has been asked all that is needed.
fn with_host<T>(
    files: &mut Files,
    host: &[(&str, &Contents)],
    attempt: impl Fn(&mut Files) -> Attempt<T>,
) -> Attempt<T> {
    for _ in 0..8 {
        match attempt(files) {
            Err(FileError::NeedsHost(path)) => {
                let found = host.iter().find(|(name, _)| **name == *path);
                files.receive(
                    &path,
                    found.map_or(HostFile::Missing, |it| HostFile::File(it.1.clone())),
                );
            }
            settled => return settled,
        }
    }
    panic!("it keeps asking the host");
}

#[test]
fn every_spelling_of_a_path_names_one_file() {
    let mut files = Files::default();
    files.put("data/a.txt", b"a".into()).unwrap();
    for path in ["./data//a.txt", "data\\a.txt", "other/../data/./a.txt"] {
        assert_eq!(files.status(path), Ok(Status::File(1)), "{path}");
    }
}

#[test]
fn nothing_is_written_outside_the_working_directory() {
    let mut files = Files::default();
    for path in ["../a", "a/../../b", "/a", "/etc/a", "/tmp/../a", "/tmp/folder/a", "..\\a", ".."] {
        assert_eq!(files.open(path, WRITE, NEW), Err(FileError::Outside), "{path}");
        assert_eq!(files.put(path, Vec::new()), Err(FileError::Outside), "{path}");
        assert_eq!(files.remove(path), Err(FileError::Outside), "{path}");
    }
    assert_eq!(files.made().count(), 0);
}

#[test]
fn a_removed_file_lasts_until_it_is_closed() {
    let mut files = Files::default();
    files.put("a", vec![7; 100]).unwrap();
    let descriptor = files.open("a", READ, Creation::default()).unwrap();
    with_host(&mut files, &[], |files| files.remove("a")).unwrap();
    assert_eq!(files.unread(files.opening(descriptor).unwrap()), [7; 100]);
    files.close(descriptor).unwrap();
    assert_eq!((files.total, files.own.len()), (0, 0));
}

#[test]
fn a_file_of_the_host_stays_hidden_once_it_is_renamed() {
    let (mut files, contents) = (Files::default(), Contents::new(b"kept".into()));
    let host = [("a", &contents)];
    with_host(&mut files, &host, |files| files.rename("a", "b")).unwrap();
    files.forget_fetched_except(None);
    assert_eq!(with_host(&mut files, &host, |files| files.status("a")), Err(FileError::Missing));
    assert_eq!(files.changed_since(&Files::default()), [("a", false), ("b", true)]);
    assert_eq!(files.find_made("b"), Some(&contents));
}

#[test]
fn sizes_and_numbers_are_bounded() {
    let mut files = Files::default();
    let descriptor = files.open("a", WRITE, NEW).unwrap();
    files.seek(descriptor, u64::MAX).unwrap();
    assert_eq!(files.write(descriptor, b"x"), Err(FileError::TooLarge));
    files.put("b", vec![0; FILE_BYTES]).unwrap();
    files.put("c", vec![0; FILE_BYTES]).unwrap();
    assert_eq!(files.set_length(descriptor, 1), Err(FileError::NoRoom));

    let opened = (0..).take_while(|_| files.open("a", READ, Creation::default()).is_ok()).count();
    assert_eq!(opened + 4, MOST_OPEN_FILES);
    let mut files = files.closed();
    let made = (0..).take_while(|index| {
        files.open(&format!("{index}"), WRITE, NEW).and_then(|it| files.close(it)).is_ok()
    });
    assert_eq!(made.count() + 3, MOST_FILES);
}

#[test]
fn files_of_the_host_make_way_for_one_another() {
    let (mut files, contents) = (Files::default(), Contents::new(vec![0; FILE_BYTES]));
    let host = [("a", &contents), ("b", &contents), ("c", &contents)];
    for (name, _) in host {
        let status = with_host(&mut files, &host, |files| files.status(name));
        assert_eq!(status, Ok(Status::File(FILE_BYTES as u64)));
    }
    assert!(files.total <= ALL_FILE_BYTES);
}
