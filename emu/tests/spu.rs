//! What an SPU program gets from the processor beside it.

mod common;

use common::{engines, load};
use fourge_emu::{Buffer, Options, Outcome};

/// Writes each number to its channel.
fn write(pairs: &[(u8, &str)]) -> String {
    pairs.iter().map(|(channel, value)| format!("ila $3, {value}; wrch $ch{channel}, $3\n")).collect()
}

#[test]
fn a_list_gathers_and_stalls_and_a_transfer_puts_it_back() {
    let get = write(&[(16, "buffer"), (18, "list"), (19, "16"), (20, "1"), (21, "0x44")]);
    let put = write(&[(26, "1"), (18, "64"), (19, "32"), (21, "0x20"), (22, "2"), (23, "2")]);
    let text = format!(
        "{get} rdch $4, $ch25\n{put} rdch $5, $ch24; a $3, $4, $5; wrch $ch28, $3; stop 0x102
        .data; .balign 16; list: .long 0x80000010, 32, 16, 0; buffer: .space 32"
    );
    for engine in engines() {
        let options = Options { engine, main_memory: Buffer::new((0..48).collect()), ..Options::default() };
        assert_eq!(load("spu", &text, &options).run(), Outcome::Exited(4));
        assert_eq!(options.main_memory.take()[64..], (32..48).chain(0..16).collect::<Vec<u8>>());
    }
}

#[test]
fn what_can_never_finish_is_reported() {
    let misaligned = write(&[(18, "8"), (19, "16"), (21, "0x40")]);
    for (text, cause) in [("rdch $3, $ch29", "mailbox"), ("rdch $3, $ch24", "tag"), (&misaligned, "aligned")] {
        let outcome = load("spu", text, &Options::default()).run();
        assert!(matches!(&outcome, Outcome::Stuck(said) if said.contains(cause)), "{outcome:?}");
    }
    let options = Options { mailbox: vec![9], ..Options::default() };
    assert_eq!(load("spu", "rdch $3, $ch29; wrch $ch28, $3; stop 0x102", &options).run(), Outcome::Exited(9));
}

#[test]
fn the_decrementer_and_the_cycles_are_the_same_on_every_engine() {
    let text = format!(
        "{} il $4, 200\n1: ai $4, $4, -1; brnz $4, 1b; rdch $3, $ch8; wrch $ch28, $3; stop 0x102",
        write(&[(7, "100")])
    );
    for engine in engines() {
        let mut process = load("spu", &text, &Options { engine, count: true, ..Options::default() });
        assert_eq!(process.run(), Outcome::Exited(90));
        // Each of 199 jumps without a hint loses 18 cycles, and each `ai` and `brnz` waits 2 for its operand.
        let (name, cycles) = process.statistics()[1];
        assert!(name == "estimated cycles" && (199 * 22..199 * 23).contains(&cycles), "{cycles}");
    }
}

#[test]
fn printf_formats_as_c_does() {
    let text = format!(
        r#"{} ilhu $3, 0x100; wrch $ch30, $3; stop 0x2000
        .data; .balign 16
        block: .long format, 0, 0, 0, -42, 0, 0, 0, 1, 2, 0, 0, word, 0, 0, 0
            .long 0x3ff80000, 0, 0, 0, 0x4132d687, 0, 0, 0
        format: .asciz "%05d %#llx %-4.2s|%.2f %g%%"
        word: .asciz "word""#,
        write(&[(28, "block")])
    );
    let output = Buffer::default();
    load("spu", &text, &Options { streams: [None, Some(output.clone()), None], ..Options::default() }).run();
    assert_eq!(String::from_utf8(output.take()).unwrap(), "-0042 0x100000002 wo  |1.50 1.23457e+06%");
}
