//! gdb's remote protocol on every architecture, spoken over a pair of pipes.

mod common;

use std::io::{BufRead, BufReader, PipeReader, PipeWriter, Read, Write};

use fourge_emu::{Options, Outcome};

struct Client(BufReader<PipeReader>, PipeWriter);

impl Client {
    fn send(&mut self, packet: &str) {
        write!(self.1, "${packet}#{:02x}", packet.bytes().fold(0, u8::wrapping_add)).unwrap();
    }

    /// The next packet, with its runs of one character expanded.
    fn receive(&mut self) -> String {
        let (mut packet, mut text) = (Vec::new(), String::new());
        self.0.skip_until(b'$').unwrap();
        self.0.read_until(b'#', &mut packet).unwrap();
        self.0.read_exact(&mut [0; 2]).unwrap();
        let mut bytes = packet[..packet.len() - 1].iter();
        while let Some(&byte) = bytes.next() {
            match byte {
                b'*' => text
                    .extend(std::iter::repeat_n(text.chars().last().unwrap(), usize::from(bytes.next().unwrap() - 29))),
                _ => text.push(byte.into()),
            }
        }
        text
    }

    fn ask(&mut self, packet: &str) -> String {
        self.send(packet);
        self.receive()
    }
}

#[test]
fn every_architecture_can_be_debugged() {
    let programs = [
        ("riscv64", "lla a0, cell; li a1, 7\nsecond: sb a1, 0(a0)\nspin: j spin"),
        ("mips", "la $4, cell; li $5, 7\nsecond: sb $5, 0($4)\nspin: b spin"),
        ("hexagon", "r0 = ##cell\nr1 = #7\nsecond: memb(r0+#0) = r1\nspin: jump spin"),
        ("spu", "ila $3, cell; ilh $4, 0x707\nsecond: stqd $4, 0($3)\nspin: br spin"),
    ];
    for (engine, (target, text)) in common::engines().flat_map(|engine| programs.map(|program| (engine, program))) {
        let text = format!("{text}\n.data\n.balign 16\ncell: .space 16");
        let mut process = common::load(target, &text, &Options { engine, ..Options::default() });
        let [second, spin, cell] = ["second", "spin", "cell"].map(|name| process.core.symbol(name).unwrap());
        let register_bytes: usize =
            process.core.guest.registers.iter().map(|register| usize::from(register.size)).sum();
        let ((input, requests), (replies, output)) = (std::io::pipe().unwrap(), std::io::pipe().unwrap());
        let client = std::thread::spawn(move || {
            let mut gdb = Client(BufReader::new(replies), requests);
            assert!(gdb.ask("qXfer:features:read:target.xml:0,ffff").contains("<feature"));
            assert_eq!(gdb.ask(&format!("Z0,{second:x},4")), "OK");
            assert!(gdb.ask("c").contains("swbreak"));
            let registers = gdb.ask("g");
            assert_eq!((registers.len(), gdb.ask(&format!("G{registers}"))), (2 * register_bytes, "OK".into()));
            assert_eq!(
                [format!("M{cell:x},1:55"), format!("m{cell:x},1")].map(|packet| gdb.ask(&packet)),
                ["OK", "55"]
            );
            assert_eq!(gdb.ask(&format!("Z2,{cell:x},1")), "OK");
            assert!(gdb.ask("c").contains("watch"));
            assert_eq!(gdb.ask(&format!("m{cell:x},1")), "07");
            assert_eq!(gdb.ask("s")[1..3], *"05");
            gdb.send("c");
            gdb.1.write_all(&[3]).unwrap();
            assert_eq!(gdb.receive()[1..3], *"02");
            assert_eq!(gdb.ask("vKill;1"), "OK");
        });
        let outcome = process.serve_gdb(input, output);
        client.join().unwrap();
        assert_eq!((outcome.unwrap(), process.core.state.pc), (Outcome::Killed(9), spin), "{target}");
    }
}
