//! When the system refuses to read or write, the message is plain and the old file stays whole.
#![cfg(target_os = "linux")]

use std::fs;
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;

use super::*;

/// One way to reach each writer of standard output.
const MODES: [&str; 7] =
    ["--help", "--cse", "--print-steps", "--print-steps=json", "--link", "--export=lit", "--check"];

#[track_caller]
fn assert_refused(output: &Output, start: &str) {
    let is_plain =
        output.stderr.starts_with(&format!("backview: error: {start}")) && output.stderr.lines().count() == 1;
    assert!(output.status == 1 && is_plain, "status {}: {}", output.status, output.stderr);
}

#[test]
fn a_closed_pipe_is_named() {
    for mode in MODES {
        // The closed end of a real pipe could live on in the child of another test.
        let (_reader, writer) = UnixStream::pair().unwrap();
        writer.shutdown(Shutdown::Write).unwrap();
        let mut source = tempfile::NamedTempFile::new().unwrap();
        std::io::Write::write_all(&mut source, TWO_FUNCTIONS.as_bytes()).unwrap();
        let mut command = Command::new(BACKVIEW);
        let output = command.arg(source.path()).args(["--canonicalize", mode]).stdout(OwnedFd::from(writer)).output();
        assert_refused(&output.unwrap().into(), "cannot write standard output: Broken pipe");
    }
}

#[test]
fn a_full_device_is_named() {
    for mode in MODES {
        let output = shell(&format!("\"$0\" --canonicalize {mode} > /dev/full"), TWO_FUNCTIONS);
        assert_refused(&output, "cannot write standard output: No space left");
    }
    assert_refused(&backview(&["-o", "/dev/full"], TWO_FUNCTIONS), "cannot write /dev/full: No space left");
}

#[test]
fn a_full_standard_error_changes_no_status() {
    assert_eq!(shell("\"$0\" 2> /dev/full", "nonsense").status, 1);
    assert_eq!(shell("\"$0\" --cse --mlir-print-ir-after-all 2> /dev/full", TWO_FUNCTIONS).status, 0);
}

#[test]
fn a_write_that_fails_leaves_the_old_file_and_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.mlir");
    let (name, long) = (path.display(), "\"t.op\"() : () -> ()\n".repeat(1000));
    fs::write(&path, "old").unwrap();
    // A cap on the size of files fails a write half way, as a disk does that fills up.
    let output = shell(&format!("trap '' XFSZ; ulimit -f 1; \"$0\" -o '{name}'"), &long);
    assert_refused(&output, &format!("cannot write {name}: File too large"));
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");

    let longer = "old\n".repeat(long.len());
    fs::write(&path, &longer).unwrap();
    assert_refused(&shell(&format!("trap '' XFSZ; ulimit -f 1; \"$0\" -o '{name}'"), &long), "cannot write");
    assert!(fs::read_to_string(&path).unwrap() == longer);

    assert_refused(&shell(&format!("trap '' XFSZ; ulimit -f 1; \"$0\" -o '{name}.new'"), &long), "cannot write");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn input_that_never_ends_is_cut_off() {
    assert_refused(&backview(&["/dev/zero"], ""), "cannot read /dev/zero: it is larger than 1024 MiB");
}
