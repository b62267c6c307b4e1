//! A pipeline's text, and the list that the page's builder edits.

use backview::playground::page::{PipelinePass, checked_passes, pipeline_passes, pipeline_text, vocabulary};
use backview::playground::{Input, Pipeline, Side};

use super::*;

#[test]
fn spellings_come_to_one_text() {
    for (written, plain) in [
        ("", ""),
        ("builtin.module()", ""),
        (" cse ,\n canonicalize { top-down=true  max-iterations=3 } ,", "cse,canonicalize{top-down max-iterations=3}"),
        ("builtin.module(func.func(cse),func.func(cse),cse)", "func.func(cse,cse),cse"),
        ("builtin.module(builtin.module(cse),any(cse))", "builtin.module(builtin.module(cse),any(cse))"),
        ("-cse --canonicalize='top-down=0 max-iterations=3'", "cse,canonicalize{top-down=0 max-iterations=3}"),
        ("--pass-pipeline \"builtin.module(gpu.module(cse))\" --cse", "gpu.module(cse),cse"),
        ("!cse,!no-such-pass{x},canonicalize", "canonicalize"),
    ] {
        assert_eq!(Pipeline::parse(written).map(|pipeline| pipeline.to_string()), Ok(plain.to_owned()));
    }
}

#[test]
fn an_error_underlines_its_cause() {
    for (written, underlined, message) in [
        ("cse,cannonicalize", "cannonicalize", "did you mean `canonicalize`?"),
        ("cse canonicalize", "canonicalize", "expected `,`"),
        ("cse,,cse", ",", "expected the name of a pass"),
        ("func.func(cse", "func.func", "is not closed"),
        ("cse)", ")", "expected `,`"),
        ("canonicalize{top-down", "{", "is not closed"),
        ("canonicalize=top-down", "=", "options go in braces"),
        ("canonicalize{top-down=é}", "é", "needs `true` or `false`"),
        ("canonicalize{max-iterations=99999999999999999999}", "99999999999999999999", "64-bit integer"),
        ("canonicalize{region-simplify=agressive}", "agressive", "did you mean `aggressive`?"),
        ("cse{fast}", "fast", "has no option `fast`"),
        ("func.fun(cse)", "func.fun", "did you mean `func.func`?"),
        ("scf.for(cse)", "scf.for", "cannot be nested"),
        ("--cse cse", "cse", "expected a flag"),
        (&"any(".repeat(100_000), "any", "nested deeper"),
    ] {
        let error = Pipeline::parse(written).err().expect(written);
        let (place, units) = (error.place.unwrap(), written.encode_utf16().collect::<Vec<_>>());
        assert_eq!(place.input, Input::Pipeline);
        assert_eq!(String::from_utf16(&units[place.from as usize..place.to as usize]).unwrap(), underlined);
        let said = format!("{} {}", error.message, error.help.unwrap_or_default());
        assert!(said.contains(message), "{said}");
    }
}

#[test]
fn no_cut_of_a_pipeline_panics() {
    let text = "builtin.module( func.func(!cse,canonicalize{é='a }' b={c,(d)} top-down}) ,any(cse)) -x=\"”\"";
    let cuts: Vec<usize> = text.char_indices().map(|(at, _)| at).collect();
    for (&start, &end) in
        cuts.iter().flat_map(|start| cuts.iter().filter(move |end| start < *end).map(move |end| (start, end)))
    {
        if let Err(error) = Pipeline::parse(&text[start..end]) {
            assert!(error.place.unwrap().to as usize <= text[start..end].encode_utf16().count());
        }
    }
}

#[test]
fn the_list_survives_its_text() {
    let values = ["true", "", "a b", "x,y", "f(g{h=1 i})", "say \"hi\"", "{braced}", "}", "it's"];
    let passes: Vec<PipelinePass> = (values.iter().zip(0..))
        .map(|(value, number)| PipelinePass {
            name: format!("pass-{number}"),
            options: vec![("option".into(), value.to_string())],
            anchors: ["builtin.module", "func.func"][..number % 3].iter().map(|name| name.to_string()).collect(),
            is_off: number % 2 == 1,
        })
        .collect();
    assert_eq!(pipeline_passes(&pipeline_text(&passes)), Some(passes));
}

#[test]
fn nesting_reaches_only_direct_children() {
    let source = format!("{TWO_FUNCTIONS}module @inner {{\n{TWO_FUNCTIONS}}}\n");
    let has_y = |pipeline| {
        let text = run(&source, pipeline).text(Selection::Pipeline, Side::After, ViewSettings::default());
        let (outer, inner) = text.split_once("@inner").unwrap();
        (outer.contains("%y"), inner.contains("%y"))
    };
    assert_eq!(has_y("cse"), (false, false));
    assert_eq!(has_y("func.func(cse)"), (false, true));
    assert_eq!(has_y("builtin.module(builtin.module(func.func(cse)))"), (true, false));
}

#[test]
fn every_preset_and_every_default_is_accepted() {
    let vocabulary = vocabulary();
    for preset in vocabulary.presets {
        assert_eq!(Pipeline::parse(&preset.pipeline).err(), None);
    }
    for pass in vocabulary.passes {
        let options = pass.options.into_iter().map(|option| (option.name, option.default)).collect();
        let text = pipeline_text(&[PipelinePass { name: pass.name, options, ..PipelinePass::default() }]);
        assert_eq!(Pipeline::parse(&text).err(), None);
    }
}

#[test]
fn mlirs_own_spelling_of_each_shared_pass_is_accepted() {
    if !is_installed(MLIR_OPT) {
        return;
    }
    // This is what a crash reproducer holds: every option, with its default.
    let spellings = vocabulary().passes.into_iter().filter_map(|pass| {
        let flags = [&format!("--{}", pass.name), "--dump-pass-pipeline"];
        let said = output_of(Command::new(MLIR_OPT).args(flags), "").stderr;
        Some(said[said.find("builtin.module(")?..].split("\n\n").next()?.to_owned())
    });
    let spellings: Vec<String> = spellings.collect();
    assert!(spellings.len() > 10);
    let refused: Vec<_> = spellings.iter().filter_map(|it| Some((it, Pipeline::parse(it).err()?.message))).collect();
    assert_eq!(refused, []);
    let refusal = Pipeline::parse("convert-vector-to-llvm{enable-amx}").err().unwrap().message;
    assert_eq!(refusal, "Backview's `convert-vector-to-llvm` has `enable-amx` only as `false`");
}

#[test]
fn a_pasted_command_line_is_a_pipeline() {
    for written in [
        "mlir-opt input.mlir --cse --canonicalize=top-down=0",
        "$ ./build/bin/mlir-opt-22 a.mlir \\\n  --cse \\\r\n  --canonicalize=\"top-down=0\" -o out.mlir",
        "mlir-opt a.mlir \\   --cse\\   --canonicalize='top-down=0' --mlir-print-ir-after-all 2>&1 | less -R",
        "// RUN: my-opt %s -cse -split-input-file|my-opt - -canonicalize=top-down=0 | FileCheck %s --check-prefix=A",
        "cat a.mlir | backview --pass-pipeline='builtin.module(cse, \\\n canonicalize{top-down=0})' --check > log",
        "C:\\llvm\\mlir-opt.exe --pass-pipeline=builtin.module\\(cse,canonicalize\\{top-down=0\\}\\) a.mlir",
        "--cse \\\n --canonicalize=top-down=0 a.mlir -o b.mlir",
        "'builtin.module(cse,canonicalize{top-down=0})'",
    ] {
        let read = Pipeline::parse(written).map(|pipeline| pipeline.to_string());
        assert_eq!(read, Ok("cse,canonicalize{top-down=0}".to_owned()), "{written}");
    }
    let written = "mlir-opt a.mlir \\ --cse --canonicalise";
    let place = Pipeline::parse(written).err().unwrap().place.unwrap();
    assert_eq!(&written[place.from as usize..place.to as usize], "canonicalise");
    assert!(Pipeline::parse("cse, loop-opt").err().unwrap().message.contains("no pass called `loop-opt`"));
}

#[test]
fn the_builder_reads_options_as_a_run_does() {
    for (value, shown) in [("False", "false"), ("0", "false"), ("TRUE", "true"), ("", "true"), ("maybe", "maybe")] {
        let text = format!("cse,canonicalize{{top-down={value}}}");
        let [cse, canonicalize] = checked_passes(&text).unwrap().try_into().unwrap();
        assert_eq!((cse.fault, &canonicalize.pass.options[0].1[..]), (None, shown));
        assert_eq!(canonicalize.fault, Pipeline::parse(&text).err().map(|error| error.message));
    }
    let faults = checked_passes("cse{fast},!nonsense,nonsense").unwrap().into_iter().map(|it| it.fault.is_some());
    assert_eq!(faults.collect::<Vec<_>>(), [true, false, true]);
}
