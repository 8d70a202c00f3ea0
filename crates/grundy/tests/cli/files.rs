//! Files as researchers keep them.

use crate::run::{Folder, repository};

const CLEAN: &str = "n,grundy\n1,1\n2,2\n3,3\n4,1\n";

#[test]
fn every_form_gives_the_clean_table() {
    let utf16: Vec<u8> = "\u{feff}n\tgrundy\r\n1\t1\r\n2\t2\r\n3\t3\r\n4\t1"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let forms: &[&[u8]] = &[
        b"# A002186\n\n1 1\n2  2\n\n3 3\n# more\n4 1",
        b"\xef\xbb\xbfN;Grundy\r\n1;1\r\n2;2,0\r\n3;3\r\n4;1\r\n;\r\n",
        b"Kayles, 4 heaps\nMade in,2026\n\nn,G\n1,1\n2,2\n3,3\n4,1\n",
        b"Caf\xe9 table\nn grundy\n1 1\n2 2\n3 3\n4 1\n",
        b",n,grundy\n0,1,1.0\n1,2,2.0\n2,3,3.0\n3,4,1.0\n",
        b"Unnamed: 0,n,grundy\r0,1,1\r1,2,2\r2,3,3\r3,4,1\r",
        b"\"n\" \"grundy\"\n\"1\" 1 1\n\"2\" 2 2\n\"3\" 3 3\n\"4\" 4 1\n",
        b"\"n\",\"grundy\",\n\"1\",\"1\",\n2, 2,\nn,grundy\n3,3,\n4,1,\n",
        b"# n value\n1.0e+00 1\n2 2\n3 3\n4 1\n",
        b"1 1 # first\n2 2 # second\n3 3\n4 1\n",
        b",grundy\n1,1\n2,2\n3,3\n4,1\n",
        b"{\"n\":1,\"grundy\":1}\n{\"grundy\":2,\"n\":2}\n\
          {\"n\":3,\"grundy\":3}\n{\"n\":4,\"grundy\":1}\n",
        &utf16,
    ];
    let folder = Folder::new();
    for form in forms {
        folder.write("f", form);
        assert_eq!(
            folder.ok("table --table f"),
            CLEAN,
            "{}",
            String::from_utf8_lossy(form)
        );
        assert_eq!(folder.json(0, "compare kayles f")["checked"], 4);
    }
}

#[test]
fn a_bare_column_says_where_it_starts() {
    let folder = Folder::new();
    folder.write("f", "1\n2\n3\n1\n");
    assert_eq!(folder.ok("table --table f --offset 1"), CLEAN);
    let output = folder.run("compare kayles f");
    assert!(output.status == 1 && output.err.contains("--offset"));
}

#[test]
fn strings_with_or_without_brackets() {
    let folder = Folder::new();
    folder.write("f", "String,Grundy\n,0\n[],0\n++,1\n[-++],1\n'+−+,0\n");
    assert_eq!(
        folder.ok("table --table f"),
        "string,grundy\n[],0\n[],0\n[++],1\n[-++],1\n[+-+],0\n"
    );
    folder.ok("compare flip f");
}

#[test]
fn doubt_is_an_error_that_names_the_way_out() {
    let folder = Folder::new();
    let cases = [
        ("0,0,0\n0,1,1\n", "--columns p1,p2,grundy"),
        ("n,grundy\n1,1\n2\n3,3\n", "line 3"),
        ("n,grundy\n1,1\n2,2,2\n3,3\n4,1\n", "line 3"),
        ("n,grundy\n1,x\n2,2\n", "line 2"),
        ("1 x\n2 2\n3 3\n", "line 1"),
        ("n;grundy\n1.000;1\n", "not a whole number"),
        ("string,grundy\n#NAME?,1\n++,1\n", "brackets"),
        ("string,grundy\n++,1\nTotal,1\n", "line 3"),
        ("O 0\n1 1\n2 2\n", "line 1"),
        ("n,grundy\n1,000,1\n1,001,4\n", "line 2"),
        ("grundy\n1,000\n2,000\n", "line 2"),
        ("n,g\n0,0\n1,1,7\n", "line 3"),
        ("n,g\n1.23457E+11,0\n", "not a whole number"),
        ("n,g,sg\n1,1,1\n", "--columns"),
        ("n,grundy\n1,\"1\n", "never closed"),
        ("", "no header"),
    ];
    for (text, cause) in cases {
        folder
            .write("f", text)
            .refuses("check --table f 'g >= 0'", cause);
    }
    folder
        .write("f", "0,0,0\n0,1,1\n")
        .ok("check --table f 'g == sum(p)' --columns p1,p2,grundy");
    assert!(
        folder
            .write("f", "n,grundy\n0,0\n1,NA\n")
            .run("check --table f 'g != 7'")
            .err
            .contains("line 3")
    );
    folder
        .write("f", "n,grundy\n")
        .expect(3, "check --table f lose");
}

#[test]
fn a_table_of_format_1_opens() {
    let output = Folder::new().run(&format!(
        "compare matchnim '{}'",
        repository("crates/grundy/tests/samples/v1/table.csv")
    ));
    assert_eq!((output.status, output.err.as_str()), (0, ""));
}
