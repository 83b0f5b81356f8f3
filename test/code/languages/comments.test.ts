import { expect, test } from "vitest";
import { withoutComments } from "../../../src/code/languages/comments.ts";

const FILES = {
  "a.ts": [
    'live("http://a", "/*"); // dead\nlive(); /* dead\ndead */ live',
    "live(`\n// live ${live({ a: `//` }) /* dead */} live\n`); // dead",
    "live(/[/*]'/, a / b); // dead\nlive(/https:\\/\\//, live)",
  ],
  "a.tsx": ["<p>Don't see https://live.example or image/* live\n{/* dead */} live</p>"],
  "a.py": [
    '#!/usr/bin/env live\n# dead\ndef live():\n    """dead\n    dead"""\n    live("#", live)  # dead',
    'live = """\n# live\n"""\nlive(\n    """live""",\n    "live"\n)\n\'\'\'dead\'\'\'',
  ],
  "a.go": ["//go:embed live\nvar a = `\n// live\\`\nlive('\"') // dead"],
  "a.rs": ['fn live<\'a>(a: &\'a str) { /* dead /* dead */ dead */ r#""// live"#; } /// dead'],
  "a.c": ["#if 0\ndead\n#ifdef A\n#else\ndead\n#endif\ndead\n#else\nlive\n#endif\n#define live 1"],
  "a.cpp": ['live(R"x(" // live)x"); // dead'],
  "A.cs": ['live(@"c:\\", live); // dead\n#if false\ndead\n#endif\nlive'],
  "A.java": ['/** dead */ live("""\n// live\n""");'],
  "a.kt": ["/* /* dead */ dead */ live"],
  "a.rb": ['=begin\ndead\n=end\nlive("#{live}", /#/, live) # dead\nlive <<~A\n # live\nA\n# dead'],
  "a.php": ["<a href=\"#live\">it's</a><?php # dead\n#[live]\nlive('//'); // dead ?> live"],
  "a.ex": ['@doc """\ndead\n"""\ndef live, do: ?# && live # dead'],
  "a.pl": ["=pod\ndead\n=cut\n$#live # dead"],
  "bin/run": ["#!/bin/sh\necho $# ${#live} '# live' # dead\ncat <<EOF\n# live\nEOF\n# dead"],
  Dockerfile: ["# dead\nRUN live"],
  "a.yml": ["a: http://a/#live # dead\nb: \"a # live\"\nc: it's live # dead, isn't it"],
  "a.ini.example": ["; dead\na = #live"],
  "a.sql": ["select '--', live -- dead\n/* dead */"],
  "a.lua": ["--[[\ndead\n]] live -- dead"],
  "a.hs": ["{-# live #-} {- dead -} a --> live -- dead"],
  "a.clj": ['(defn live "dead" [] #_(dead (dead)) "; live") ; dead'],
  "a.css": ["a { b: url(//live/*.png); /* dead */ c: live }"],
  "a.vue": [
    "<!-- dead --><a>// live</a><script>// dead\nlive('<!--')</script><style>/* dead */</style>live",
  ],
  "a.svelte": ["{#if live}live{/if}"],
  "a.html": ["{# dead #}{% comment %}dead{% endcomment %}{{/* dead */}}{{#live}}{{! dead }} live"],
  "a.html.erb": ["<%# dead %><%= live %>"],
  "a.blade.php": ["{{-- dead --}} {{ live }}"],
  "a.astro": ["---\n// dead\nlive\n---\n<!-- dead --> // live"],
  "a.haml": ["%a\n  -# dead\n    dead\n\n    dead\n  %p live"],
  "a.md": ["# live\n<!-- dead -->\n```\n<!-- live -->\n```"],
  "a.unknown": ["# live // live"],
};

test.for(Object.entries(FILES))("the comments of %s are told from its code", ([path, texts]) => {
  for (const text of texts) {
    const code = withoutComments(path, text);
    const places = (within) => Array.from(within.matchAll(/live|\n/g), ({ index }) => index);
    expect(code).not.toContain("dead");
    expect(places(code)).toEqual(places(text));
  }
});
