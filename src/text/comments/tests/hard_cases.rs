//! In each sample, every `YES` lies in a comment and every `NO` outside one.

use super::{language, runs};
use crate::text::Span;
use crate::text::comments::LANGUAGES;

#[rustfmt::skip]
pub(super) const SAMPLES: &[(&str, &str)] = &[
    ("astro", "---\n// YES\nconst a = '<!-- NO -->';\n---\n<!-- YES -->\n<p>// NO {/* YES */}</p>"),
    ("bat", "@REM YES\nrem YES\n:: YES\necho rem NO\nremove NO"),
    ("c", "char q = '\"'; // YES\nchar *s = \"/* NO */ \\\" // NO\"; /* YES /* YES */ NO"),
    ("c", "#error don't // YES\nint NO;\n/* YES\nint NO;"),
    ("cpp", "auto n = 1'000; // YES\nauto s = R\"x(\n// NO )\" // NO\n)x\"; f(1'0, '\"'); // YES"),
    ("cs", "var a = @\"\\\"; // YES\nvar b = @\"\"\"\n// NO\"; var c = $\"{d[\"//NO\"]:0//NO}\"; // YES"),
    ("cs", "var a = \"\"\"\"\n\"\"\" // NO\n\"\"\"\"; // YES"),
    ("clj", "(defn f \"YES\" [] (str \\; \\\" \"; NO\")) ; YES\n(def a \"NO\")"),
    ("cmake", "#[=[ YES\n]] YES ]=] set(NO \"\n# NO\" [[\n# NO]] \\#NO) # YES"),
    ("css", "a { b: url(//NO/*NO*/); c: '/* NO */' } /* YES */ // NO"),
    ("dart", "var a = r'\\'; // YES\nvar b = '${c['//NO']} // NO'; /* /* YES */ YES */ '''\n// NO'''"),
    ("dockerfile", "# YES\nRUN echo '#NO' # NO\nCOPY <<EOF /a\n# NO\nEOF\n  # YES"),
    ("ex", "@doc \"\"\"\nYES\n\"\"\"\nx = ?# <> \"#{f(\"NO\")}\" <> ~r/#NO/ <> ~S(#NO) # YES"),
    ("elm", "a = \"-- NO\" -- YES\n{- {- YES -} YES -} NO"),
    ("el", "(defun f (a) \"YES\" (list ?\\; ?\" NO)) ; YES\n(defun g () \"NO\")"),
    ("erl", "f() -> [$%, $\", $\\\", 'a%NO', \"%NO\"]. % YES"),
    ("fish", "echo 'it\\'s # NO' a#NO # YES"),
    ("f90", "print *, 'a\\', \"! NO\" ! YES"),
    ("fs", "let a = (*) NO (* (* YES *) YES *)\nlet f (x: 'a) = @\"\\\" // YES"),
    ("gd", "var a = \"# NO\" # YES"),
    ("gleam", "let a = \"\n// NO\" // YES"),
    ("go", "var a = `\n// NO \\` // YES\nvar b = '\"' // YES"),
    ("graphql", "\"\"\"YES\"\"\"\ntype A { b(c: String = \"\"\"# NO\"\"\"): Int } # YES"),
    ("groovy", "def a = ~/\\/* NO/ // YES\ndef b = $/ // NO /$ + '''\n// NO''' + 4 / 2 // YES"),
    ("hs", "a --> NO |-- NO -- YES\nf' '\"' = [sql| -- NO |] {- {- YES -} YES -} NO"),
    ("tf", "a = \"${f(\"#NO\")} // NO\" # YES\nb = <<-E\n  # NO\n  E\n// YES"),
    ("html", "<a b=\"<!-- NO -->\">it's // NO</a><!-- YES --><textarea><!-- NO --></textarea>"),
    ("html", "<script>a = '<!-- NO -->' // YES</script> NO <style>/* YES */ // NO</style>"),
    ("html", "<script type=\"text/template\">// NO</script><SCRIPT>// YES\n</SCRIPT>// NO"),
    ("ini", "; YES\na = b;NO #NO\n# YES"),
    ("java", "String a = \"\"\"\n// NO \\\"\"\" // NO\n\"\"\"; char b = '\\''; // YES"),
    ("js", "a = /[/]\\/* NO/; b = c / d; // YES\nif (a) /'/.test(b); // YES\ni++ / 2 // YES"),
    ("js", "a = `// NO ${ b /* YES */ + `${ {c: '}'} } // NO` } /* NO */` // YES"),
    ("js", "a = b.return / 2 // YES\nreturn /* YES */ /\"/ // YES"),
    ("jsx", "a = <p b=\"// NO\" /* YES */ c={d /* YES */}>it's // NO {/* YES */}<br/></p> // YES"),
    ("jsx", "a = <>\n/* NO */ {b.map(c => <i>// NO</i>)}</>; d = e <f; // YES"),
    ("tsx", "const f = <T,>(a: T) => a; // YES\ntype G = <T>(a: T) => T; // YES\n<A<B> c=''>// NO</A>"),
    ("ts", "const a = <string>b; // YES\nconst c = d! / 2; // YES"),
    ("jsonc", "{\"a\": \"//NO\"} // YES"),
    ("jsonnet", "{ a: |||\n  # NO\n|||, b: @'\\' } # YES"),
    ("jl", "\"\"\"\nYES\n\"\"\"\nf(a) = a' * '#' * \"$(g(\"#NO\"))\" #= #= YES =# YES =# NO # YES"),
    ("kt", "val a = \"\"\"\\\"\"\" + \"${b(\"//NO\")}\" // YES\nfun `it's`() {} /* /* YES */ YES */"),
    ("lisp", "(list #\\; NO \"; NO\") #| #| YES |# YES |# NO ; YES"),
    ("lua", "a = [==[\n-- NO ]] ]==] --[[ YES\nYES ]] NO = '-- NO' -- YES"),
    ("mk", "A = \\#NO $(subst #,NO,b) # YES\na:\n\techo '# NO' $$#NO # YES\n\t@# YES"),
    ("meson", "a = '''\n# NO''' # YES"),
    ("nim", "let a = r\"\\\" # YES\n#[ #[ YES ]# YES ]# NO"),
    ("nix", "{ a' = ''\n# NO ''${ ''' ${b /* YES */} # NO\n''; c = d // NO; } # YES"),
    ("ml", "let f (a : 'a) = {x|(* NO *)|x} (* \"*)\" (* YES *) YES *) NO '\"' (* YES *)"),
    ("pl", "$#a; s#NO#NO#; tr{#}{NO}; m/#NO/; $h{s} = $b / 2; # YES\nprint <<E; # YES\n# NO\nE\n"),
    ("pl", "my %h = (y => 1); # YES\n\n=head1 YES\n\nYES\n\n=cut\n\nNO;\n__END__\n# NO\n"),
    ("php", "# NO <?php #[NO]\n$a = <<<E\n// NO\n  E; // YES ?> // NO <!-- YES --><?= /* YES */ 1"),
    ("ps1", "<# YES #> $a = @\"\n# NO\n\"@ + \"`\"# NO $(f \"#NO\")\" + 'b\\' + c#NO # YES"),
    ("proto", "option a = \"//NO\"; // YES"),
    ("py", "\"\"\"YES\"\"\"\na = '''\n# NO'''\nf(\n    \"\"\"NO\"\"\"\n)\nb = r'\\'#NO' # YES"),
    ("py", "def f():\n    r'YES'\n    a = f\"{b[\"#NO\"]:#x} {{#NO\" # YES\n    \"\"\"NO\"\"\".strip()"),
    ("r", "a <- r\"(\"# NO)\" %#% `#NO` # YES"),
    ("rb", "puts \"#{NO}\", /#NO/, %w[#NO [a] #NO], ?#, $' # YES\na = b / 2 # YES / 3"),
    ("rb", "f(<<~A, <<'B') # YES\n  # NO\n  A\n# NO\nB\na << b # YES\n=begin\nYES\n=end\n__END__\n# NO"),
    ("rs", "fn f<'a>(b: &'a str) -> char { '\"' } // YES\nr##\"\n\"# // NO\"##; /* /* YES */ YES */ NO"),
    ("rs", "#![NO]\nlet a = (b'\\'', 'é', br\"\\\", \"\n// NO\"); // YES"),
    ("scala", "val a = s\"${b(\"//NO\")}\" + \"${\" + \"\"\"\"// NO\"\"\"\" + 'c // YES"),
    ("scss", "a { b: url(http://NO); c: \"#{d(\"//NO\")}\" } // YES"),
    ("sh", "echo $#NO ${#NO} ${a// #NO/} a#NO '\\' $'\\'# NO' \\# NO \"$(b \"# NO\")\" # YES"),
    ("sh", "cat <<-'E' # YES\n\t# NO it's\n\tE\n((a << b)) # YES\nb\ncat <<<c # YES\nc"),
    ("sh", "a=\"$(\ncase $b in\n  c) d '\"' ;; # YES\nesac\n) # NO\" # YES"),
    ("sh", "a=\"$(cat <<E\nit's # NO\nE\n)\" # YES"),
    ("sql", "select 'it''s -- NO', '\\', 'it\\'s -- NO', $a$ -- NO $a$; -- YES\n/* YES */"),
    ("sql", "create function f() as $$\n-- YES\nselect $a$ -- NO $a$;\n$$ language plpgsql; -- YES\ndo $b$ -- YES $b$ NO"),
    ("sql", "create function f() language plv8 as $$ a--; NO $$;\n# YES\nselect * from\n#NO"),
    ("svelte", "<script lang=\"ts\">// YES\n</script>{#if a < b}<p c={d > '<!-- NO -->'}>// NO</p>{/if}<!-- YES -->"),
    ("swift", "let a = #\"\\\"// NO\"# + \"\\(b(\"//NO\"))\" // YES\nlet c = #/ // NO /# /* /* YES */ YES */"),
    ("tex", "5\\% NO \\verb|%NO| \\url{a%NO} \\\\% YES\n\\begin{verbatim}\n% NO\n\\end{verbatim}"),
    ("toml", "a = '\\' # YES\nb = \"\"\"\n# NO\"\"\"\" # YES"),
    ("vb", "Dim a = \"it's NO\\\" ' YES"),
    ("vb", "REM YES\nRemove(NO)"),
    ("vue", "<p>{{ '<!-- NO -->' }} // NO</p><!-- YES --><style lang=\"scss\">// YES\n</style>"),
    ("xml", "<a><![CDATA[<!-- NO -->]]> it's <!-- YES --></a>"),
    ("yaml", "a: it's#NO # YES\nb: 'c # NO'\nd: [\"e # NO\", f] # YES\ng: h\n  'i\n# YES"),
    ("yaml", "a:\n  - run: | # YES\n      # NO\n\n      b # NO\n    # YES\n    c: >-\n  # YES\n  - |\n   # NO\n# YES"),
    ("zig", "const a =\n    \\\\ // NO\n; // YES"),
];

#[test]
fn comments_are_told_from_code() {
    for (name, source) in SAMPLES {
        let lines: Vec<Span> = runs(name, source)
            .into_iter()
            .flat_map(|run| run.lines)
            .collect();
        for (word, expected) in [("YES", true), ("NO", false)] {
            for (at, _) in source.match_indices(word) {
                let found = lines
                    .iter()
                    .any(|line| line.contains(Span::new(at, at + word.len())));
                assert_eq!(found, expected, "{name}, at byte {at} of:\n{source}");
            }
        }
    }
}

#[test]
fn every_set_of_rules_has_a_sample() {
    for known in LANGUAGES {
        let covers = |(name, _): &(&str, &str)| std::ptr::eq(language(name).syntax, known.syntax);
        assert!(SAMPLES.iter().any(covers), "{known:?}");
    }
}
