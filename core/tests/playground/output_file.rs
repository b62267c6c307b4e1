//! `-o` loses nothing: not the input, not what belongs to the file, and not what the shell writes around it.
#![cfg(target_os = "linux")]

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::path::Path;

use super::*;

/// The user that has no rights. Root, which CI may run as, can write anywhere.
const NOBODY: u32 = 65534;

/// Runs `script` in `folder`, with the binary as `$0`.
fn shell_in(folder: impl AsRef<Path>, script: &str) -> Output {
    shell(&format!("cd '{}' && {script}", folder.as_ref().display()), "")
}

fn printed() -> String {
    backview(&[], TWO_FUNCTIONS).stdout
}

#[test]
fn only_all_of_its_ir_may_replace_the_input() {
    let markdown = format!("# Notes\n\nKeep this.\n\n```mlir\n{TWO_FUNCTIONS}```\n");
    let log = backview(&["--cse", "--cse", "--mlir-print-ir-after-all"], TWO_FUNCTIONS).stderr;
    let products = "--check --run=second --print-steps --link --export=lit --export=markdown --reduce --mlir-to-cpp \
        --read-dump --verify-diagnostics --part=1";
    let cases = products.split_whitespace().map(|flag| (TWO_FUNCTIONS, flag));
    for (text, flag) in cases.chain([(&*markdown, "--cse"), (&*log, "--split-input-file")]) {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("input"), text).unwrap();
        assert_eq!(shell_in(&folder, "ln input hard && ln -s input soft").status, 0);
        for files in ["input -o input", "input -o ./hard", "soft -o input", "-o input < input"] {
            let output = shell_in(&folder, &format!("\"$0\" {flag} {files}"));
            assert!(
                output.status == 2 && output.stderr.contains("`-o` names the input"),
                "{flag} {files}: {}",
                output.stderr
            );
            assert_eq!(fs::read_to_string(folder.path().join("input")).unwrap(), text);
        }
    }
}

#[test]
fn printing_in_local_scope_does_not_replace_an_input_that_has_resources() {
    let folder = tempfile::tempdir().unwrap();
    let text = "\"t.op\"() {a = dense_resource<r> : tensor<1xi8>} : () -> ()\n\
        {-# dialect_resources: { builtin: { r: \"0x0100000007\" } } #-}\n";
    fs::write(folder.path().join("input"), text).unwrap();
    assert_eq!(shell_in(&folder, "\"$0\" input --mlir-print-local-scope -o input").status, 2);
    assert_eq!(shell_in(&folder, "\"$0\" input -o input").status, 0);
    assert!(fs::read_to_string(folder.path().join("input")).unwrap().contains("0x0100000007"));
}

#[test]
fn the_file_keeps_its_links_its_owner_and_its_permissions() {
    let folder = tempfile::tempdir().unwrap();
    let [path, link] = ["out", "link"].map(|name| folder.path().join(name));
    fs::write(&path, "longer than the output\n".repeat(100)).unwrap();
    fs::hard_link(&path, &link).unwrap();
    fs::set_permissions(&path, Permissions::from_mode(0o640)).unwrap();
    if fs::metadata(&path).unwrap().uid() == 0 {
        chown(&path, Some(NOBODY), Some(NOBODY)).unwrap();
    }
    let identity = || fs::metadata(&path).map(|file| (file.ino(), file.uid(), file.gid(), file.mode())).unwrap();
    let before = identity();
    assert_eq!(backview(&["-o", path.to_str().unwrap()], TWO_FUNCTIONS).status, 0);
    assert_eq!((identity(), fs::read_to_string(&link).unwrap()), (before, printed()));
}

#[test]
fn the_permissions_of_the_file_decide_and_not_those_of_its_folder() {
    let folder = tempfile::tempdir().unwrap();
    let [writable, locked] = ["writable", "locked"].map(|name| folder.path().join(name));
    for (path, mode) in [(&writable, 0o666), (&locked, 0o444)] {
        fs::write(path, "old").unwrap();
        fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
    }
    // Another user may have no way into the folder where the binary was built.
    assert_eq!(shell_in(&folder, "cp \"$0\" backview").status, 0);
    fs::set_permissions(&folder, Permissions::from_mode(0o555)).unwrap();
    let [first, second] = [&writable, &locked].map(|path| {
        let mut command = Command::new(folder.path().join("backview"));
        if fs::metadata(path).unwrap().uid() == 0 {
            command.uid(NOBODY);
        }
        output_of(command.arg("-o").arg(path), TWO_FUNCTIONS)
    });
    fs::set_permissions(&folder, Permissions::from_mode(0o755)).unwrap();
    assert_eq!((first.status, fs::read_to_string(&writable).unwrap()), (0, printed()));
    assert_eq!((second.status, fs::read_to_string(&locked).unwrap().as_str()), (1, "old"));
    assert!(second.stderr.contains("Permission denied"), "{}", second.stderr);
}

#[test]
fn what_the_shell_writes_before_and_after_stays() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("input"), TWO_FUNCTIONS).unwrap();
    for script in [
        "{ echo before; \"$0\" input -o /dev/stdout; echo after; } > out",
        "{ echo before; \"$0\" input -o /dev/stdout; echo after; } | cat > out",
        "{ echo before >&2; \"$0\" input -o /dev/stderr; echo after >&2; } 2> out",
        "echo before > out; { \"$0\" input -o /dev/fd/3; echo after >&3; } 3>> out",
    ] {
        assert_eq!(shell_in(&folder, script).stderr, "");
        let written = fs::read_to_string(folder.path().join("out")).unwrap();
        assert_eq!(written, format!("before\n{}after\n", printed()), "{script}");
    }
}
