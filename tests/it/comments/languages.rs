//! One hard case for each language.

use super::flagged;
use crate::sandbox::{FLAG_TABLE, Sandbox};

/// A file, code that only looks like a comment, and a line that holds a real one.
#[rustfmt::skip]
const FILES: &[(&str, &str, &str)] = &[
    ("a.rs", "fn f<'a>(s: &'a str) { r#\"\n// FLAG \"a\"\n\"#; }", "/* /* a */ FLAG */"),
    ("a.c", "char q = '\"', *s = \"/* FLAG */\";", "int a; // FLAG"),
    ("a.cpp", "auto s = R\"x(\n// FLAG\n)x\";", "int n = 1'000; // FLAG"),
    ("a.m", "#import <A/A.h>\nid s = @\"// FLAG\";", "// FLAG"),
    ("a.cs", "var s = @\"\n// FLAG\\\";", "/// FLAG"),
    ("a.java", "var s = \"\"\"\n// FLAG\n\"\"\";", "/** FLAG */"),
    ("a.kt", "val s = \"${f(\"// FLAG\")}\"", "/* /* a */ FLAG */"),
    ("a.scala", "val s = \"\"\"\n// FLAG\n\"\"\"", "val c = 'a // FLAG"),
    ("a.groovy", "def s = '''\n// FLAG\n'''", "// FLAG"),
    ("a.swift", "let s = #\"a\" // FLAG\"#", "/* /* a */ FLAG */"),
    ("a.go", "package a\nvar s = `\n// FLAG\n`", "// FLAG"),
    ("a.zig", "const s =\n    \\\\ // FLAG\n;", "// FLAG"),
    ("a.dart", "var s = '${f('// FLAG')}';", "/// FLAG"),
    ("a.js", "let r = /[/*] FLAG/, s = `\n// FLAG\n`;", "s = `${a /* FLAG */}`;"),
    ("a.ts", "let s = <string>\"// FLAG\";", "let n = a! / 2; // FLAG"),
    ("a.jsx", "let p = <p>\n// FLAG\n</p>;", "p = <p>{/* FLAG */}</p>;"),
    ("a.tsx", "let p = <p>it's /* FLAG */</p>;", "let f = <T,>(a: T) => a; // FLAG"),
    ("a.vue", "<template>// FLAG</template>", "<script>// FLAG</script>"),
    ("a.svelte", "<p>/* FLAG */</p>", "<style>/* FLAG */</style>"),
    ("a.html", "<script>a = \"<!-- FLAG -->\"</script>", "<!-- FLAG -->"),
    ("a.xml", "<![CDATA[<!-- FLAG -->]]>", "<!-- FLAG -->"),
    ("a.css", "a { content: \"/* FLAG */\" }", "/* FLAG */"),
    ("a.scss", "a { b: url(// FLAG) }", "// FLAG"),
    ("a.less", "@a: \"// FLAG\";", "// FLAG"),
    ("a.py", "s = \"\"\"\n# FLAG\n\"\"\"", "def f(): pass  # FLAG"),
    ("a.rb", "s = %w[\n# FLAG\n]", "a = b / 2 # FLAG"),
    ("a.pl", "s# FLAG #a#;\nprint <<E;\n# FLAG\nE", "$#a; # FLAG"),
    ("a.php", "# FLAG\n<?php $s = <<<E\n// FLAG\nE;", "# FLAG"),
    ("a.lua", "s = [[\n-- FLAG\n]]", "--[[ FLAG ]]"),
    ("a.R", "s <- \"\n# FLAG\n\"", "#' FLAG"),
    ("a.jl", "s = \"$(f(\"# FLAG\"))\"", "#= #= a =# FLAG =#"),
    ("a.ex", "s = ~r/# FLAG/", "@doc \"FLAG\""),
    ("a.erl", "f() -> [$%, FLAG].", "% FLAG"),
    ("a.hs", "a = b --> FLAG", "{- {- a -} FLAG -}"),
    ("a.ml", "let s = {|(* FLAG *)|}", "(* (* a *) FLAG *)"),
    ("a.fs", "let p = (*) FLAG 2", "// FLAG"),
    ("a.clj", "(str \\; FLAG)", "; FLAG"),
    ("a.lisp", "(list #\\; FLAG)", "#| FLAG |#"),
    ("a.el", "(list ?\\; FLAG)", ";; FLAG"),
    ("a.scm", "(list \"; FLAG\")", "; FLAG"),
    ("a.sh", "cat <<E\n# FLAG\nE\necho $# FLAG", "a # FLAG"),
    ("a.ps1", "$s = @\"\n# FLAG\n\"@", "<# FLAG #>"),
    ("a.sql", "select 'it''s -- FLAG';", "-- FLAG"),
    ("a.nix", "''\n# FLAG\n''", "# FLAG"),
    ("a.tf", "s = <<E\n# FLAG\nE", "// FLAG"),
    ("a.yaml", "run: |\n  # FLAG", "a: it's # FLAG"),
    ("a.toml", "s = \"\"\"\n# FLAG\n\"\"\"", "# FLAG"),
    ("a.ini", "a = b;FLAG", "; FLAG"),
    ("Dockerfile", "COPY <<E /a\n# FLAG\nE", "# FLAG"),
    ("Makefile", "A = \\# FLAG", "# FLAG"),
    ("CMakeLists.txt", "set(A [[\n# FLAG\n]])", "#[[ FLAG ]]"),
    ("a.bzl", "s = \"# FLAG\"", "# FLAG"),
    ("a.proto", "option a = \"// FLAG\";", "// FLAG"),
    ("a.graphql", "{ a(b: \"# FLAG\") }", "# FLAG"),
    ("a.sol", "string s = \"// FLAG\";", "/// FLAG"),
    ("a.tex", "5\\% FLAG", "% FLAG"),
];

#[test]
fn only_the_real_comment_is_judged() {
    let repo = Sandbox::with_table(FLAG_TABLE);
    let mut expected = Vec::new();
    for (path, code, comment) in FILES {
        repo.write(path, format!("{code}\n{comment}\n"));
        expected.push(format!("{path}:{}", code.lines().count() + 1));
    }
    expected.sort();
    assert_eq!(flagged(&repo, []), expected);
}
