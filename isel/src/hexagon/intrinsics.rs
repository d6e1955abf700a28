//! The `llvm.hexagon.*` intrinsics of the scalar instructions.
//!
//! Each names a row, whose syntax gives its arguments: an accumulator first, then the operands from left to right.
//! Predicates are passed and returned as integers.

use fourge_asm::hexagon::{TABLE, op, reg};
use fourge_asm::table::Piece;
use fourge_asm::{Access, Class, Effects, Opcode, Row};
use smallvec::SmallVec;

use crate::lir::{Builder, Op, Type, Value};

/// Emits the intrinsic whose name is given without `llvm.`. The error is a message.
pub(super) fn emit(builder: &mut Builder, name: &str, arguments: &[Value], result: Type) -> Result<Value, String> {
    let name = name.strip_prefix("hexagon.").ok_or("is not supported")?;
    let Ok(found) = INTRINSICS.binary_search_by_key(&name, |entry| entry.0) else {
        return Err(if name.starts_with("V6.") {
            "is an HVX intrinsic, and HVX is not supported"
        } else {
            "is not supported"
        }
        .into());
    };
    let (opcode, machine) = (INTRINSICS[found].1, builder.target.machine);
    let row = TABLE.row(opcode);
    if !row.is_available(&machine) {
        return Err(format!("is not available: {}", machine.isa().unavailable(&machine, row).message()));
    }
    let order = argument_order(row);
    let wrong_type = || format!("does not have the type of `{}`", row.usage());
    let written =
        row.operands.iter().find(|operand| operand.access != Access::Read).and_then(|operand| operand.kind.class);
    if order.len() != arguments.len() || written.map_or(0, |class| holder(class).bits().max(32)) != result.bits() {
        return Err(wrong_type());
    }
    let mut inputs = SmallVec::<Value, 4>::new();
    for (at, operand) in row.operands.iter().enumerate().filter(|(_, operand)| operand.access != Access::Write) {
        let (value, kind) = (arguments[order.iter().position(|&own| own == at).ok_or_else(wrong_type)?], operand.kind);
        inputs.push(match (kind.class.map(holder), builder.function.as_constant(value)) {
            (Some(ty), _) if ty.bits().max(32) != builder.ty(value).bits() => return Err(wrong_type()),
            (Some(Type::Bool), _) => builder.machine(Op::Machine, op::TO_PREDICATE, Type::Bool, &[value]),
            (Some(_), _) => value,
            (None, Some(number)) if kind.extendable || kind.accepts(number) => value,
            (None, Some(number)) => {
                return Err(format!("has a wrong argument: {}", kind.out_of_range(number).message()));
            }
            (None, None) => return Err("needs a constant for each immediate".into()),
        });
    }
    let nature = if row.has(Effects::SIDE_EFFECT) { Op::MachineEffect } else { Op::Machine };
    if written.map(holder) != Some(Type::Bool) {
        return Ok(builder.machine(nature, opcode, result, &inputs));
    }
    let predicate = builder.machine(nature, opcode, Type::Bool, &inputs);
    Ok(builder.machine(Op::Machine, op::FROM_PREDICATE, result, &[predicate]))
}

/// The type of the values in a class of registers.
fn holder(class: &Class) -> Type {
    match class.members[0] {
        reg::P0 => Type::Bool,
        reg::D0 => Type::I64,
        _ => Type::I32,
    }
}

/// The operand that each argument is for.
fn argument_order(row: &Row) -> SmallVec<usize, 4> {
    let named = row.pieces().filter_map(|piece| if let Piece::Operand(at) = piece { Some(at) } else { None });
    let mut order: SmallVec<usize, 4> = named.filter(|&at| row.operands[at].access != Access::Write).collect();
    // An accumulator that is also written among the sources is passed there.
    if order.split_first().is_some_and(|(first, rest)| rest.contains(first)) {
        order.remove(0);
    }
    order
}

macro_rules! intrinsics {
    ($($name:literal $row:ident,)*) => {
        /// The rows by the names of their intrinsics, in order.
        static INTRINSICS: &[(&str, Opcode)] = &[$(($name, op::$row),)*];
    };
}

intrinsics! {
    "A2.abs" ABS, "A2.absp" ABS_PAIR, "A2.abssat" ABS_SAT, "A2.add" ADD, "A2.addh.h16.hh" ADD_HALVES_S16_H_H,
    "A2.addh.h16.hl" ADD_HALVES_S16_H_L, "A2.addh.h16.lh" ADD_HALVES_S16_L_H, "A2.addh.h16.ll" ADD_HALVES_S16_L_L,
    "A2.addh.h16.sat.hh" ADD_HALVES_S16_H_H_SAT, "A2.addh.h16.sat.hl" ADD_HALVES_S16_H_L_SAT,
    "A2.addh.h16.sat.lh" ADD_HALVES_S16_L_H_SAT, "A2.addh.h16.sat.ll" ADD_HALVES_S16_L_L_SAT,
    "A2.addh.l16.hl" ADD_HALVES_H, "A2.addh.l16.ll" ADD_HALVES_L, "A2.addh.l16.sat.hl" ADD_HALVES_H_SAT,
    "A2.addh.l16.sat.ll" ADD_HALVES_L_SAT, "A2.addi" ADD_IMM, "A2.addp" ADD_PAIR, "A2.addpsat" ADD_PAIR_SAT,
    "A2.addsat" ADD_SAT, "A2.addsp" ADD_WORD, "A2.and" AND, "A2.andir" AND_IMM, "A2.andp" AND_PAIR, "A2.aslh" ASLH,
    "A2.asrh" ASRH, "A2.combine.hh" COMBINE_HALVES_H_H, "A2.combine.hl" COMBINE_HALVES_H_L,
    "A2.combine.lh" COMBINE_HALVES_L_H, "A2.combine.ll" COMBINE_HALVES_L_L, "A2.combineii" COMBINE_IMM_IMM,
    "A2.combinew" COMBINE, "A2.max" MAX, "A2.maxp" MAX_PAIR, "A2.maxu" MAXU, "A2.maxup" MAXU_PAIR, "A2.min" MIN,
    "A2.minp" MIN_PAIR, "A2.minu" MINU, "A2.minup" MINU_PAIR, "A2.neg" NEG, "A2.negp" NEG_PAIR, "A2.negsat" NEG_SAT,
    "A2.not" NOT, "A2.notp" NOT_PAIR, "A2.or" OR, "A2.orir" OR_IMM, "A2.orp" OR_PAIR, "A2.roundsat" ROUND_NARROW_SAT,
    "A2.sat" SAT, "A2.satb" SATB, "A2.sath" SATH, "A2.satub" SATUB, "A2.satuh" SATUH, "A2.sub" SUB,
    "A2.subh.h16.hh" SUB_HALVES_S16_H_H, "A2.subh.h16.hl" SUB_HALVES_S16_H_L, "A2.subh.h16.lh" SUB_HALVES_S16_L_H,
    "A2.subh.h16.ll" SUB_HALVES_S16_L_L, "A2.subh.h16.sat.hh" SUB_HALVES_S16_H_H_SAT,
    "A2.subh.h16.sat.hl" SUB_HALVES_S16_H_L_SAT, "A2.subh.h16.sat.lh" SUB_HALVES_S16_L_H_SAT,
    "A2.subh.h16.sat.ll" SUB_HALVES_S16_L_L_SAT, "A2.subh.l16.hl" SUB_HALVES_H, "A2.subh.l16.ll" SUB_HALVES_L,
    "A2.subh.l16.sat.hl" SUB_HALVES_H_SAT, "A2.subh.l16.sat.ll" SUB_HALVES_L_SAT, "A2.subp" SUB_PAIR,
    "A2.subri" SUB_IMM, "A2.subsat" SUB_SAT, "A2.svaddh" VADDH, "A2.svaddhs" VADDH_SAT, "A2.svadduhs" VADDUH_SAT,
    "A2.svavgh" VAVGH, "A2.svavghs" VAVGH_RND, "A2.svnavgh" VNAVGH, "A2.svsubh" VSUBH, "A2.svsubhs" VSUBH_SAT,
    "A2.svsubuhs" VSUBUH_SAT, "A2.swiz" SWIZ, "A2.sxtb" SXTB, "A2.sxth" SXTH, "A2.sxtw" SXTW, "A2.tfr" COPY,
    "A2.tfrih" SET_HIGH, "A2.tfril" SET_LOW, "A2.tfrp" COPY_PAIR, "A2.tfrpi" CONSTANT_PAIR, "A2.tfrsi" CONSTANT,
    "A2.vabsh" VABSH, "A2.vabshsat" VABSH_SAT, "A2.vabsw" VABSW, "A2.vabswsat" VABSW_SAT, "A2.vaddb.map" VADDB,
    "A2.vaddh" VADDH_PAIR, "A2.vaddhs" VADDH_PAIR_SAT, "A2.vaddub" VADDUB, "A2.vaddubs" VADDUB_SAT,
    "A2.vadduhs" VADDUH_PAIR_SAT, "A2.vaddw" VADDW, "A2.vaddws" VADDW_SAT, "A2.vavgh" VAVGH_PAIR,
    "A2.vavghcr" VAVGH_PAIR_CRND, "A2.vavghr" VAVGH_PAIR_RND, "A2.vavgub" VAVGUB, "A2.vavgubr" VAVGUB_RND,
    "A2.vavguh" VAVGUH, "A2.vavguhr" VAVGUH_RND, "A2.vavguw" VAVGUW, "A2.vavguwr" VAVGUW_RND, "A2.vavgw" VAVGW,
    "A2.vavgwcr" VAVGW_CRND, "A2.vavgwr" VAVGW_RND, "A2.vcmpbeq" VCMPB_EQ, "A2.vcmpbgtu" VCMPB_GTU,
    "A2.vcmpheq" VCMPH_EQ, "A2.vcmphgt" VCMPH_GT, "A2.vcmphgtu" VCMPH_GTU, "A2.vcmpweq" VCMPW_EQ,
    "A2.vcmpwgt" VCMPW_GT, "A2.vcmpwgtu" VCMPW_GTU, "A2.vconj" VCONJ_SAT, "A2.vmaxb" VMAXB, "A2.vmaxh" VMAXH,
    "A2.vmaxub" VMAXUB, "A2.vmaxuh" VMAXUH, "A2.vmaxuw" VMAXUW, "A2.vmaxw" VMAXW, "A2.vminb" VMINB, "A2.vminh" VMINH,
    "A2.vminub" VMINUB, "A2.vminuh" VMINUH, "A2.vminuw" VMINUW, "A2.vminw" VMINW, "A2.vnavgh" VNAVGH_PAIR,
    "A2.vnavghcr" VNAVGH_PAIR_CRND_SAT, "A2.vnavghr" VNAVGH_PAIR_RND_SAT, "A2.vnavgw" VNAVGW,
    "A2.vnavgwcr" VNAVGW_CRND_SAT, "A2.vnavgwr" VNAVGW_RND_SAT, "A2.vraddub" VRADDUB, "A2.vraddub.acc" VRADDUB_ADD,
    "A2.vrsadub" VRSADUB, "A2.vrsadub.acc" VRSADUB_ADD, "A2.vsubb.map" VSUBB, "A2.vsubh" VSUBH_PAIR,
    "A2.vsubhs" VSUBH_PAIR_SAT, "A2.vsubub" VSUBUB, "A2.vsububs" VSUBUB_SAT, "A2.vsubuhs" VSUBUH_PAIR_SAT,
    "A2.vsubw" VSUBW, "A2.vsubws" VSUBW_SAT, "A2.xor" XOR, "A2.xorp" XOR_PAIR, "A2.zxtb" ZXTB, "A2.zxth" ZXTH,
    "A4.andn" AND_NOT, "A4.andnp" AND_PAIR_NOT, "A4.bitsplit" BITSPLIT, "A4.bitspliti" BITSPLIT_IMM,
    "A4.boundscheck" BOUNDSCHECK, "A4.cmpbeq" CMPB_EQ, "A4.cmpbeqi" CMPB_EQ_IMM, "A4.cmpbgt" CMPB_GT,
    "A4.cmpbgti" CMPB_GT_IMM, "A4.cmpbgtu" CMPB_GTU, "A4.cmpbgtui" CMPB_GTU_IMM, "A4.cmpheq" CMPH_EQ,
    "A4.cmpheqi" CMPH_EQ_IMM, "A4.cmphgt" CMPH_GT, "A4.cmphgti" CMPH_GT_IMM, "A4.cmphgtu" CMPH_GTU,
    "A4.cmphgtui" CMPH_GTU_IMM, "A4.combineir" COMBINE_IMM_REG, "A4.combineri" COMBINE_REG_IMM,
    "A4.cround.ri" CROUND_IMM, "A4.cround.rr" CROUND, "A4.modwrapu" MODWRAP, "A4.orn" OR_NOT, "A4.ornp" OR_PAIR_NOT,
    "A4.rcmpeq" CMP_EQ_REG, "A4.rcmpeqi" CMP_EQ_REG_IMM, "A4.rcmpneq" CMP_EQ_REG_NOT, "A4.rcmpneqi" CMP_EQ_REG_IMM_NOT,
    "A4.round.ri" ROUND_IMM, "A4.round.ri.sat" ROUND_IMM_SAT, "A4.round.rr" ROUND, "A4.round.rr.sat" ROUND_SAT,
    "A4.tlbmatch" TLBMATCH, "A4.vcmpbeq.any" ANY8_VCMPB_EQ, "A4.vcmpbeqi" VCMPB_EQ_IMM, "A4.vcmpbgt" VCMPB_GT,
    "A4.vcmpbgti" VCMPB_GT_IMM, "A4.vcmpbgtui" VCMPB_GTU_IMM, "A4.vcmpheqi" VCMPH_EQ_IMM, "A4.vcmphgti" VCMPH_GT_IMM,
    "A4.vcmphgtui" VCMPH_GTU_IMM, "A4.vcmpweqi" VCMPW_EQ_IMM, "A4.vcmpwgti" VCMPW_GT_IMM, "A4.vcmpwgtui" VCMPW_GTU_IMM,
    "A4.vrmaxh" VRMAXH, "A4.vrmaxuh" VRMAXUH, "A4.vrmaxuw" VRMAXUW, "A4.vrmaxw" VRMAXW, "A4.vrminh" VRMINH,
    "A4.vrminuh" VRMINUH, "A4.vrminuw" VRMINUW, "A4.vrminw" VRMINW,
    "A5.vaddhubs" VADDHUB_SAT,
    "A6.vcmpbeq.notany" ANY8_VCMPB_EQ_NOT,
    "A7.clip" CLIP, "A7.croundd.ri" CROUND_PAIR_IMM, "A7.croundd.rr" CROUND_PAIR, "A7.vclip" VCLIP,
    "C2.all8" ALL8, "C2.and" AND_PRED, "C2.andn" AND_PRED_NOT, "C2.any8" ANY8, "C2.bitsclr" BITSCLR,
    "C2.bitsclri" BITSCLR_IMM, "C2.bitsset" BITSSET, "C2.cmpeq" CMP_EQ, "C2.cmpeqi" CMP_EQ_IMM,
    "C2.cmpeqp" CMP_EQ_PAIR, "C2.cmpgei" CMP_GE_IMM, "C2.cmpgeui" CMP_GEU_IMM, "C2.cmpgt" CMP_GT,
    "C2.cmpgti" CMP_GT_IMM, "C2.cmpgtp" CMP_GT_PAIR, "C2.cmpgtu" CMP_GTU, "C2.cmpgtui" CMP_GTU_IMM,
    "C2.cmpgtup" CMP_GTU_PAIR, "C2.cmplt" CMP_LT, "C2.cmpltu" CMP_LTU, "C2.mask" MASK, "C2.mux" MUX,
    "C2.muxii" MUX_IMM_IMM, "C2.muxir" MUX_REG_IMM, "C2.muxri" MUX_IMM_REG, "C2.not" NOT_PRED, "C2.or" OR_PRED,
    "C2.orn" OR_PRED_NOT, "C2.pxfer.map" COPY_PRED, "C2.tfrpr" FROM_PREDICATE, "C2.tfrrp" TO_PREDICATE,
    "C2.vitpack" VITPACK, "C2.vmux" VMUX, "C2.xor" XOR_PRED,
    "C4.and.and" AND_AND_PRED, "C4.and.andn" AND_AND_PRED_NOT, "C4.and.or" AND_OR_PRED, "C4.and.orn" AND_OR_PRED_NOT,
    "C4.cmplte" CMP_GT_NOT, "C4.cmpltei" CMP_GT_IMM_NOT, "C4.cmplteu" CMP_GTU_NOT, "C4.cmplteui" CMP_GTU_IMM_NOT,
    "C4.cmpneq" CMP_EQ_NOT, "C4.cmpneqi" CMP_EQ_IMM_NOT, "C4.fastcorner9" FASTCORNER9,
    "C4.fastcorner9.not" FASTCORNER9_NOT, "C4.nbitsclr" BITSCLR_NOT, "C4.nbitsclri" BITSCLR_IMM_NOT,
    "C4.nbitsset" BITSSET_NOT, "C4.or.and" OR_AND_PRED, "C4.or.andn" OR_AND_PRED_NOT, "C4.or.or" OR_OR_PRED,
    "C4.or.orn" OR_OR_PRED_NOT,
    "F2.conv.d2df" CONVERT_D2DF, "F2.conv.d2sf" CONVERT_D2SF, "F2.conv.df2d" CONVERT_DF2D,
    "F2.conv.df2d.chop" CONVERT_DF2D_CHOP, "F2.conv.df2sf" CONVERT_DF2SF, "F2.conv.df2ud" CONVERT_DF2UD,
    "F2.conv.df2ud.chop" CONVERT_DF2UD_CHOP, "F2.conv.df2uw" CONVERT_DF2UW, "F2.conv.df2uw.chop" CONVERT_DF2UW_CHOP,
    "F2.conv.df2w" CONVERT_DF2W, "F2.conv.df2w.chop" CONVERT_DF2W_CHOP, "F2.conv.sf2d" CONVERT_SF2D,
    "F2.conv.sf2d.chop" CONVERT_SF2D_CHOP, "F2.conv.sf2df" CONVERT_SF2DF, "F2.conv.sf2ud" CONVERT_SF2UD,
    "F2.conv.sf2ud.chop" CONVERT_SF2UD_CHOP, "F2.conv.sf2uw" CONVERT_SF2UW, "F2.conv.sf2uw.chop" CONVERT_SF2UW_CHOP,
    "F2.conv.sf2w" CONVERT_SF2W, "F2.conv.sf2w.chop" CONVERT_SF2W_CHOP, "F2.conv.ud2df" CONVERT_UD2DF,
    "F2.conv.ud2sf" CONVERT_UD2SF, "F2.conv.uw2df" CONVERT_UW2DF, "F2.conv.uw2sf" CONVERT_UW2SF,
    "F2.conv.w2df" CONVERT_W2DF, "F2.conv.w2sf" CONVERT_W2SF, "F2.dfadd" DFADD, "F2.dfclass" DFCLASS,
    "F2.dfcmpeq" DFCMP_EQ, "F2.dfcmpge" DFCMP_GE, "F2.dfcmpgt" DFCMP_GT, "F2.dfcmpuo" DFCMP_UO,
    "F2.dfimm.n" DFMAKE_NEG, "F2.dfimm.p" DFMAKE_POS, "F2.dfmax" DFMAX, "F2.dfmin" DFMIN, "F2.dfmpyfix" DFMPYFIX,
    "F2.dfmpyhh" DFMPYHH_ADD, "F2.dfmpylh" DFMPYLH_ADD, "F2.dfmpyll" DFMPYLL, "F2.dfsub" DFSUB, "F2.sfadd" SFADD,
    "F2.sfclass" SFCLASS, "F2.sfcmpeq" SFCMP_EQ, "F2.sfcmpge" SFCMP_GE, "F2.sfcmpgt" SFCMP_GT, "F2.sfcmpuo" SFCMP_UO,
    "F2.sffixupd" SFFIXUPD, "F2.sffixupn" SFFIXUPN, "F2.sffixupr" SFFIXUPR, "F2.sffma" SFMPY_ADD,
    "F2.sffma.lib" SFMPY_ADD_LIB, "F2.sffma.sc" SFMPY_ADD_SCALE, "F2.sffms" SFMPY_SUB, "F2.sffms.lib" SFMPY_SUB_LIB,
    "F2.sfimm.n" SFMAKE_NEG, "F2.sfimm.p" SFMAKE_POS, "F2.sfmax" SFMAX, "F2.sfmin" SFMIN, "F2.sfmpy" SFMPY,
    "F2.sfsub" SFSUB,
    "M2.acci" ADD_ADD, "M2.accii" ADD_IMM_ADD, "M2.cmaci.s0" CMPYI_ADD, "M2.cmacr.s0" CMPYR_ADD,
    "M2.cmacs.s0" CMPY_WIDE_SAT_ADD, "M2.cmacs.s1" CMPY_WIDE_SAT_ADD_S1, "M2.cmacsc.s0" CMPY_WIDE_SAT_ADD_CONJ,
    "M2.cmacsc.s1" CMPY_WIDE_SAT_ADD_CONJ_S1, "M2.cmpyi.s0" CMPYI, "M2.cmpyr.s0" CMPYR, "M2.cmpyrs.s0" CMPY_RND_SAT,
    "M2.cmpyrs.s1" CMPY_RND_SAT_S1, "M2.cmpyrsc.s0" CMPY_RND_SAT_CONJ, "M2.cmpyrsc.s1" CMPY_RND_SAT_CONJ_S1,
    "M2.cmpys.s0" CMPY_WIDE_SAT, "M2.cmpys.s1" CMPY_WIDE_SAT_S1, "M2.cmpysc.s0" CMPY_WIDE_SAT_CONJ,
    "M2.cmpysc.s1" CMPY_WIDE_SAT_CONJ_S1, "M2.cnacs.s0" CMPY_WIDE_SAT_SUB, "M2.cnacs.s1" CMPY_WIDE_SAT_SUB_S1,
    "M2.cnacsc.s0" CMPY_WIDE_SAT_SUB_CONJ, "M2.cnacsc.s1" CMPY_WIDE_SAT_SUB_CONJ_S1, "M2.dpmpyss.acc.s0" MPY_WIDE_ADD,
    "M2.dpmpyss.nac.s0" MPY_WIDE_SUB, "M2.dpmpyss.rnd.s0" MPY_RND, "M2.dpmpyss.s0" MPY_WIDE,
    "M2.dpmpyuu.acc.s0" MPYU_WIDE_ADD, "M2.dpmpyuu.nac.s0" MPYU_WIDE_SUB, "M2.dpmpyuu.s0" MPYU_WIDE,
    "M2.hmmpyh.rs1" MPY_S1_RND_SAT_H, "M2.hmmpyh.s1" MPY_BY_HALF_H, "M2.hmmpyl.rs1" MPY_S1_RND_SAT_L,
    "M2.hmmpyl.s1" MPY_BY_HALF_L, "M2.maci" MPYI_ADD, "M2.macsin" MPYI_IMM_SUB, "M2.macsip" MPYI_IMM_ADD,
    "M2.mmachs.rs0" VMPYWOH_ADD_SAT_RND, "M2.mmachs.rs1" VMPYWOH_ADD_SAT_S1_RND, "M2.mmachs.s0" VMPYWOH_ADD_SAT,
    "M2.mmachs.s1" VMPYWOH_ADD_SAT_S1, "M2.mmacls.rs0" VMPYWEH_ADD_SAT_RND, "M2.mmacls.rs1" VMPYWEH_ADD_SAT_S1_RND,
    "M2.mmacls.s0" VMPYWEH_ADD_SAT, "M2.mmacls.s1" VMPYWEH_ADD_SAT_S1, "M2.mmacuhs.rs0" VMPYWOUH_ADD_SAT_RND,
    "M2.mmacuhs.rs1" VMPYWOUH_ADD_SAT_S1_RND, "M2.mmacuhs.s0" VMPYWOUH_ADD_SAT, "M2.mmacuhs.s1" VMPYWOUH_ADD_SAT_S1,
    "M2.mmaculs.rs0" VMPYWEUH_ADD_SAT_RND, "M2.mmaculs.rs1" VMPYWEUH_ADD_SAT_S1_RND, "M2.mmaculs.s0" VMPYWEUH_ADD_SAT,
    "M2.mmaculs.s1" VMPYWEUH_ADD_SAT_S1, "M2.mmpyh.rs0" VMPYWOH_SAT_RND, "M2.mmpyh.rs1" VMPYWOH_SAT_S1_RND,
    "M2.mmpyh.s0" VMPYWOH_SAT, "M2.mmpyh.s1" VMPYWOH_SAT_S1, "M2.mmpyl.rs0" VMPYWEH_SAT_RND,
    "M2.mmpyl.rs1" VMPYWEH_SAT_S1_RND, "M2.mmpyl.s0" VMPYWEH_SAT, "M2.mmpyl.s1" VMPYWEH_SAT_S1,
    "M2.mmpyuh.rs0" VMPYWOUH_SAT_RND, "M2.mmpyuh.rs1" VMPYWOUH_SAT_S1_RND, "M2.mmpyuh.s0" VMPYWOUH_SAT,
    "M2.mmpyuh.s1" VMPYWOUH_SAT_S1, "M2.mmpyul.rs0" VMPYWEUH_SAT_RND, "M2.mmpyul.rs1" VMPYWEUH_SAT_S1_RND,
    "M2.mmpyul.s0" VMPYWEUH_SAT, "M2.mmpyul.s1" VMPYWEUH_SAT_S1, "M2.mnaci" MPYI_SUB,
    "M2.mpy.acc.hh.s0" MPY_HALVES_ADD_H_H, "M2.mpy.acc.hh.s1" MPY_HALVES_ADD_H_H_S1,
    "M2.mpy.acc.hl.s0" MPY_HALVES_ADD_H_L, "M2.mpy.acc.hl.s1" MPY_HALVES_ADD_H_L_S1,
    "M2.mpy.acc.lh.s0" MPY_HALVES_ADD_L_H, "M2.mpy.acc.lh.s1" MPY_HALVES_ADD_L_H_S1,
    "M2.mpy.acc.ll.s0" MPY_HALVES_ADD_L_L, "M2.mpy.acc.ll.s1" MPY_HALVES_ADD_L_L_S1,
    "M2.mpy.acc.sat.hh.s0" MPY_HALVES_ADD_H_H_SAT, "M2.mpy.acc.sat.hh.s1" MPY_HALVES_ADD_H_H_S1_SAT,
    "M2.mpy.acc.sat.hl.s0" MPY_HALVES_ADD_H_L_SAT, "M2.mpy.acc.sat.hl.s1" MPY_HALVES_ADD_H_L_S1_SAT,
    "M2.mpy.acc.sat.lh.s0" MPY_HALVES_ADD_L_H_SAT, "M2.mpy.acc.sat.lh.s1" MPY_HALVES_ADD_L_H_S1_SAT,
    "M2.mpy.acc.sat.ll.s0" MPY_HALVES_ADD_L_L_SAT, "M2.mpy.acc.sat.ll.s1" MPY_HALVES_ADD_L_L_S1_SAT,
    "M2.mpy.hh.s0" MPY_HALVES_H_H, "M2.mpy.hh.s1" MPY_HALVES_H_H_S1, "M2.mpy.hl.s0" MPY_HALVES_H_L,
    "M2.mpy.hl.s1" MPY_HALVES_H_L_S1, "M2.mpy.lh.s0" MPY_HALVES_L_H, "M2.mpy.lh.s1" MPY_HALVES_L_H_S1,
    "M2.mpy.ll.s0" MPY_HALVES_L_L, "M2.mpy.ll.s1" MPY_HALVES_L_L_S1, "M2.mpy.nac.hh.s0" MPY_HALVES_SUB_H_H,
    "M2.mpy.nac.hh.s1" MPY_HALVES_SUB_H_H_S1, "M2.mpy.nac.hl.s0" MPY_HALVES_SUB_H_L,
    "M2.mpy.nac.hl.s1" MPY_HALVES_SUB_H_L_S1, "M2.mpy.nac.lh.s0" MPY_HALVES_SUB_L_H,
    "M2.mpy.nac.lh.s1" MPY_HALVES_SUB_L_H_S1, "M2.mpy.nac.ll.s0" MPY_HALVES_SUB_L_L,
    "M2.mpy.nac.ll.s1" MPY_HALVES_SUB_L_L_S1, "M2.mpy.nac.sat.hh.s0" MPY_HALVES_SUB_H_H_SAT,
    "M2.mpy.nac.sat.hh.s1" MPY_HALVES_SUB_H_H_S1_SAT, "M2.mpy.nac.sat.hl.s0" MPY_HALVES_SUB_H_L_SAT,
    "M2.mpy.nac.sat.hl.s1" MPY_HALVES_SUB_H_L_S1_SAT, "M2.mpy.nac.sat.lh.s0" MPY_HALVES_SUB_L_H_SAT,
    "M2.mpy.nac.sat.lh.s1" MPY_HALVES_SUB_L_H_S1_SAT, "M2.mpy.nac.sat.ll.s0" MPY_HALVES_SUB_L_L_SAT,
    "M2.mpy.nac.sat.ll.s1" MPY_HALVES_SUB_L_L_S1_SAT, "M2.mpy.rnd.hh.s0" MPY_HALVES_H_H_RND,
    "M2.mpy.rnd.hh.s1" MPY_HALVES_H_H_S1_RND, "M2.mpy.rnd.hl.s0" MPY_HALVES_H_L_RND,
    "M2.mpy.rnd.hl.s1" MPY_HALVES_H_L_S1_RND, "M2.mpy.rnd.lh.s0" MPY_HALVES_L_H_RND,
    "M2.mpy.rnd.lh.s1" MPY_HALVES_L_H_S1_RND, "M2.mpy.rnd.ll.s0" MPY_HALVES_L_L_RND,
    "M2.mpy.rnd.ll.s1" MPY_HALVES_L_L_S1_RND, "M2.mpy.sat.hh.s0" MPY_HALVES_H_H_SAT,
    "M2.mpy.sat.hh.s1" MPY_HALVES_H_H_S1_SAT, "M2.mpy.sat.hl.s0" MPY_HALVES_H_L_SAT,
    "M2.mpy.sat.hl.s1" MPY_HALVES_H_L_S1_SAT, "M2.mpy.sat.lh.s0" MPY_HALVES_L_H_SAT,
    "M2.mpy.sat.lh.s1" MPY_HALVES_L_H_S1_SAT, "M2.mpy.sat.ll.s0" MPY_HALVES_L_L_SAT,
    "M2.mpy.sat.ll.s1" MPY_HALVES_L_L_S1_SAT, "M2.mpy.sat.rnd.hh.s0" MPY_HALVES_H_H_RND_SAT,
    "M2.mpy.sat.rnd.hh.s1" MPY_HALVES_H_H_S1_RND_SAT, "M2.mpy.sat.rnd.hl.s0" MPY_HALVES_H_L_RND_SAT,
    "M2.mpy.sat.rnd.hl.s1" MPY_HALVES_H_L_S1_RND_SAT, "M2.mpy.sat.rnd.lh.s0" MPY_HALVES_L_H_RND_SAT,
    "M2.mpy.sat.rnd.lh.s1" MPY_HALVES_L_H_S1_RND_SAT, "M2.mpy.sat.rnd.ll.s0" MPY_HALVES_L_L_RND_SAT,
    "M2.mpy.sat.rnd.ll.s1" MPY_HALVES_L_L_S1_RND_SAT, "M2.mpy.up" MPY, "M2.mpy.up.s1" MPY_S1,
    "M2.mpy.up.s1.sat" MPY_S1_SAT, "M2.mpyd.acc.hh.s0" MPY_WIDE_HALVES_ADD_H_H,
    "M2.mpyd.acc.hh.s1" MPY_WIDE_HALVES_ADD_H_H_S1, "M2.mpyd.acc.hl.s0" MPY_WIDE_HALVES_ADD_H_L,
    "M2.mpyd.acc.hl.s1" MPY_WIDE_HALVES_ADD_H_L_S1, "M2.mpyd.acc.lh.s0" MPY_WIDE_HALVES_ADD_L_H,
    "M2.mpyd.acc.lh.s1" MPY_WIDE_HALVES_ADD_L_H_S1, "M2.mpyd.acc.ll.s0" MPY_WIDE_HALVES_ADD_L_L,
    "M2.mpyd.acc.ll.s1" MPY_WIDE_HALVES_ADD_L_L_S1, "M2.mpyd.hh.s0" MPY_WIDE_HALVES_H_H,
    "M2.mpyd.hh.s1" MPY_WIDE_HALVES_H_H_S1, "M2.mpyd.hl.s0" MPY_WIDE_HALVES_H_L,
    "M2.mpyd.hl.s1" MPY_WIDE_HALVES_H_L_S1, "M2.mpyd.lh.s0" MPY_WIDE_HALVES_L_H,
    "M2.mpyd.lh.s1" MPY_WIDE_HALVES_L_H_S1, "M2.mpyd.ll.s0" MPY_WIDE_HALVES_L_L,
    "M2.mpyd.ll.s1" MPY_WIDE_HALVES_L_L_S1, "M2.mpyd.nac.hh.s0" MPY_WIDE_HALVES_SUB_H_H,
    "M2.mpyd.nac.hh.s1" MPY_WIDE_HALVES_SUB_H_H_S1, "M2.mpyd.nac.hl.s0" MPY_WIDE_HALVES_SUB_H_L,
    "M2.mpyd.nac.hl.s1" MPY_WIDE_HALVES_SUB_H_L_S1, "M2.mpyd.nac.lh.s0" MPY_WIDE_HALVES_SUB_L_H,
    "M2.mpyd.nac.lh.s1" MPY_WIDE_HALVES_SUB_L_H_S1, "M2.mpyd.nac.ll.s0" MPY_WIDE_HALVES_SUB_L_L,
    "M2.mpyd.nac.ll.s1" MPY_WIDE_HALVES_SUB_L_L_S1, "M2.mpyd.rnd.hh.s0" MPY_WIDE_HALVES_H_H_RND,
    "M2.mpyd.rnd.hh.s1" MPY_WIDE_HALVES_H_H_S1_RND, "M2.mpyd.rnd.hl.s0" MPY_WIDE_HALVES_H_L_RND,
    "M2.mpyd.rnd.hl.s1" MPY_WIDE_HALVES_H_L_S1_RND, "M2.mpyd.rnd.lh.s0" MPY_WIDE_HALVES_L_H_RND,
    "M2.mpyd.rnd.lh.s1" MPY_WIDE_HALVES_L_H_S1_RND, "M2.mpyd.rnd.ll.s0" MPY_WIDE_HALVES_L_L_RND,
    "M2.mpyd.rnd.ll.s1" MPY_WIDE_HALVES_L_L_S1_RND, "M2.mpyi" MPYI, "M2.mpysmi" MPYI_SIGNED, "M2.mpysu.up" MPYSU,
    "M2.mpyu.acc.hh.s0" MPYU_HALVES_ADD_H_H, "M2.mpyu.acc.hh.s1" MPYU_HALVES_ADD_H_H_S1,
    "M2.mpyu.acc.hl.s0" MPYU_HALVES_ADD_H_L, "M2.mpyu.acc.hl.s1" MPYU_HALVES_ADD_H_L_S1,
    "M2.mpyu.acc.lh.s0" MPYU_HALVES_ADD_L_H, "M2.mpyu.acc.lh.s1" MPYU_HALVES_ADD_L_H_S1,
    "M2.mpyu.acc.ll.s0" MPYU_HALVES_ADD_L_L, "M2.mpyu.acc.ll.s1" MPYU_HALVES_ADD_L_L_S1,
    "M2.mpyu.hh.s0" MPYU_HALVES_H_H, "M2.mpyu.hh.s1" MPYU_HALVES_H_H_S1, "M2.mpyu.hl.s0" MPYU_HALVES_H_L,
    "M2.mpyu.hl.s1" MPYU_HALVES_H_L_S1, "M2.mpyu.lh.s0" MPYU_HALVES_L_H, "M2.mpyu.lh.s1" MPYU_HALVES_L_H_S1,
    "M2.mpyu.ll.s0" MPYU_HALVES_L_L, "M2.mpyu.ll.s1" MPYU_HALVES_L_L_S1, "M2.mpyu.nac.hh.s0" MPYU_HALVES_SUB_H_H,
    "M2.mpyu.nac.hh.s1" MPYU_HALVES_SUB_H_H_S1, "M2.mpyu.nac.hl.s0" MPYU_HALVES_SUB_H_L,
    "M2.mpyu.nac.hl.s1" MPYU_HALVES_SUB_H_L_S1, "M2.mpyu.nac.lh.s0" MPYU_HALVES_SUB_L_H,
    "M2.mpyu.nac.lh.s1" MPYU_HALVES_SUB_L_H_S1, "M2.mpyu.nac.ll.s0" MPYU_HALVES_SUB_L_L,
    "M2.mpyu.nac.ll.s1" MPYU_HALVES_SUB_L_L_S1, "M2.mpyu.up" MPYU, "M2.mpyud.acc.hh.s0" MPYU_WIDE_HALVES_ADD_H_H,
    "M2.mpyud.acc.hh.s1" MPYU_WIDE_HALVES_ADD_H_H_S1, "M2.mpyud.acc.hl.s0" MPYU_WIDE_HALVES_ADD_H_L,
    "M2.mpyud.acc.hl.s1" MPYU_WIDE_HALVES_ADD_H_L_S1, "M2.mpyud.acc.lh.s0" MPYU_WIDE_HALVES_ADD_L_H,
    "M2.mpyud.acc.lh.s1" MPYU_WIDE_HALVES_ADD_L_H_S1, "M2.mpyud.acc.ll.s0" MPYU_WIDE_HALVES_ADD_L_L,
    "M2.mpyud.acc.ll.s1" MPYU_WIDE_HALVES_ADD_L_L_S1, "M2.mpyud.hh.s0" MPYU_WIDE_HALVES_H_H,
    "M2.mpyud.hh.s1" MPYU_WIDE_HALVES_H_H_S1, "M2.mpyud.hl.s0" MPYU_WIDE_HALVES_H_L,
    "M2.mpyud.hl.s1" MPYU_WIDE_HALVES_H_L_S1, "M2.mpyud.lh.s0" MPYU_WIDE_HALVES_L_H,
    "M2.mpyud.lh.s1" MPYU_WIDE_HALVES_L_H_S1, "M2.mpyud.ll.s0" MPYU_WIDE_HALVES_L_L,
    "M2.mpyud.ll.s1" MPYU_WIDE_HALVES_L_L_S1, "M2.mpyud.nac.hh.s0" MPYU_WIDE_HALVES_SUB_H_H,
    "M2.mpyud.nac.hh.s1" MPYU_WIDE_HALVES_SUB_H_H_S1, "M2.mpyud.nac.hl.s0" MPYU_WIDE_HALVES_SUB_H_L,
    "M2.mpyud.nac.hl.s1" MPYU_WIDE_HALVES_SUB_H_L_S1, "M2.mpyud.nac.lh.s0" MPYU_WIDE_HALVES_SUB_L_H,
    "M2.mpyud.nac.lh.s1" MPYU_WIDE_HALVES_SUB_L_H_S1, "M2.mpyud.nac.ll.s0" MPYU_WIDE_HALVES_SUB_L_L,
    "M2.mpyud.nac.ll.s1" MPYU_WIDE_HALVES_SUB_L_L_S1, "M2.mpyui" MPYUI, "M2.nacci" ADD_SUB, "M2.naccii" ADD_IMM_SUB,
    "M2.subacc" SUB_ADD, "M2.vabsdiffh" VABSDIFFH, "M2.vabsdiffw" VABSDIFFW, "M2.vcmac.s0.sat.i" VCMPYI_ADD_SAT,
    "M2.vcmac.s0.sat.r" VCMPYR_ADD_SAT, "M2.vcmpy.s0.sat.i" VCMPYI_SAT, "M2.vcmpy.s0.sat.r" VCMPYR_SAT,
    "M2.vcmpy.s1.sat.i" VCMPYI_SAT_S1, "M2.vcmpy.s1.sat.r" VCMPYR_SAT_S1, "M2.vdmacs.s0" VDMPY_PAIR_ADD_SAT,
    "M2.vdmacs.s1" VDMPY_PAIR_ADD_SAT_S1, "M2.vdmpyrs.s0" VDMPY_NARROW_RND_SAT,
    "M2.vdmpyrs.s1" VDMPY_NARROW_RND_SAT_S1, "M2.vdmpys.s0" VDMPY_PAIR_SAT, "M2.vdmpys.s1" VDMPY_PAIR_SAT_S1,
    "M2.vmac2" VMPYH_WIDE_ADD, "M2.vmac2es" VMPYEH_ADD, "M2.vmac2es.s0" VMPYEH_ADD_SAT,
    "M2.vmac2es.s1" VMPYEH_ADD_SAT_S1, "M2.vmac2s.s0" VMPYH_WIDE_ADD_SAT, "M2.vmac2s.s1" VMPYH_WIDE_ADD_SAT_S1,
    "M2.vmac2su.s0" VMPYHSU_ADD_SAT, "M2.vmac2su.s1" VMPYHSU_ADD_SAT_S1, "M2.vmpy2es.s0" VMPYEH_SAT,
    "M2.vmpy2es.s1" VMPYEH_SAT_S1, "M2.vmpy2s.s0" VMPYH_WIDE_SAT, "M2.vmpy2s.s0pack" VMPYH_RND_SAT,
    "M2.vmpy2s.s1" VMPYH_WIDE_SAT_S1, "M2.vmpy2s.s1pack" VMPYH_RND_SAT_S1, "M2.vmpy2su.s0" VMPYHSU_SAT,
    "M2.vmpy2su.s1" VMPYHSU_SAT_S1, "M2.vraddh" VRADDH, "M2.vradduh" VRADDUH, "M2.vrcmaci.s0" VRCMPYI_ADD,
    "M2.vrcmaci.s0c" VRCMPYI_ADD_CONJ, "M2.vrcmacr.s0" VRCMPYR_ADD, "M2.vrcmacr.s0c" VRCMPYR_CONJ_ADD,
    "M2.vrcmpyi.s0" VRCMPYI, "M2.vrcmpyi.s0c" VRCMPYI_CONJ, "M2.vrcmpyr.s0" VRCMPYR, "M2.vrcmpyr.s0c" VRCMPYR_CONJ,
    "M2.vrcmpys.acc.s1" VRCMPYS_ADD, "M2.vrcmpys.s1" VRCMPYS, "M2.vrcmpys.s1rp" VRCMPYS_NARROW,
    "M2.vrmac.s0" VRMPYH_ADD, "M2.vrmpy.s0" VRMPYH, "M2.xor.xacc" XOR_XOR,
    "M4.and.and" AND_AND, "M4.and.andn" AND_NOT_AND, "M4.and.or" OR_AND, "M4.and.xor" XOR_AND,
    "M4.cmpyi.wh" CMPYIWH_S1_RND_SAT, "M4.cmpyi.whc" CMPYIWH_S1_RND_SAT_CONJ, "M4.cmpyr.wh" CMPYRWH_S1_RND_SAT,
    "M4.cmpyr.whc" CMPYRWH_S1_RND_SAT_CONJ, "M4.mac.up.s1.sat" MPY_S1_SAT_ADD, "M4.mpyri.addi" ADD_IMM_MPYI_IMM,
    "M4.mpyri.addr" ADD_MPYI_IMM, "M4.mpyri.addr.u2" ADD_MPYI_SCALED, "M4.mpyrr.addi" ADD_IMM_MPYI,
    "M4.mpyrr.addr" ADD_MPYI, "M4.nac.up.s1.sat" MPY_S1_SAT_SUB, "M4.or.and" AND_OR, "M4.or.andn" AND_NOT_OR,
    "M4.or.or" OR_OR, "M4.or.xor" XOR_OR, "M4.pmpyw" PMPYW, "M4.pmpyw.acc" PMPYW_XOR, "M4.vpmpyh" VPMPYH,
    "M4.vpmpyh.acc" VPMPYH_XOR, "M4.vrmpyeh.acc.s0" VRMPYWEH_ADD, "M4.vrmpyeh.acc.s1" VRMPYWEH_ADD_S1,
    "M4.vrmpyeh.s0" VRMPYWEH, "M4.vrmpyeh.s1" VRMPYWEH_S1, "M4.vrmpyoh.acc.s0" VRMPYWOH_ADD,
    "M4.vrmpyoh.acc.s1" VRMPYWOH_ADD_S1, "M4.vrmpyoh.s0" VRMPYWOH, "M4.vrmpyoh.s1" VRMPYWOH_S1, "M4.xor.and" AND_XOR,
    "M4.xor.andn" AND_NOT_XOR, "M4.xor.or" OR_XOR, "M4.xor.xacc" XOR_PAIR_XOR,
    "M5.vdmacbsu" VDMPYBSU_ADD_SAT, "M5.vdmpybsu" VDMPYBSU_SAT, "M5.vmacbsu" VMPYBSU_ADD, "M5.vmacbuu" VMPYBU_ADD,
    "M5.vmpybsu" VMPYBSU, "M5.vmpybuu" VMPYBU, "M5.vrmacbsu" VRMPYBSU_ADD, "M5.vrmacbuu" VRMPYBU_ADD,
    "M5.vrmpybsu" VRMPYBSU, "M5.vrmpybuu" VRMPYBU,
    "M6.vabsdiffb" VABSDIFFB, "M6.vabsdiffub" VABSDIFFUB,
    "M7.dcmpyiw" CMPYIW_PAIR, "M7.dcmpyiw.acc" CMPYIW_PAIR_ADD, "M7.dcmpyiwc" CMPYIW_PAIR_CONJ,
    "M7.dcmpyiwc.acc" CMPYIW_PAIR_CONJ_ADD, "M7.dcmpyrw" CMPYRW_PAIR, "M7.dcmpyrw.acc" CMPYRW_PAIR_ADD,
    "M7.dcmpyrwc" CMPYRW_PAIR_CONJ, "M7.dcmpyrwc.acc" CMPYRW_PAIR_ADD_CONJ, "M7.vdmpy" VDMPYW,
    "M7.vdmpy.acc" VDMPYW_ADD, "M7.wcmpyiw" CMPYIW_NARROW_S1_SAT, "M7.wcmpyiw.rnd" CMPYIW_NARROW_S1_SAT_RND,
    "M7.wcmpyiwc" CMPYIW_NARROW_CONJ_S1_SAT, "M7.wcmpyiwc.rnd" CMPYIW_NARROW_CONJ_S1_SAT_RND,
    "M7.wcmpyrw" CMPYRW_NARROW_S1_SAT, "M7.wcmpyrw.rnd" CMPYRW_NARROW_S1_SAT_RND,
    "M7.wcmpyrwc" CMPYRW_NARROW_S1_SAT_CONJ, "M7.wcmpyrwc.rnd" CMPYRW_NARROW_S1_SAT_CONJ_RND,
    "S2.addasl.rrri" ADDASL, "S2.asl.i.p" ASL_PAIR_IMM, "S2.asl.i.p.acc" ASL_PAIR_IMM_ADD,
    "S2.asl.i.p.and" ASL_PAIR_IMM_AND, "S2.asl.i.p.nac" ASL_PAIR_IMM_SUB, "S2.asl.i.p.or" ASL_PAIR_IMM_OR,
    "S2.asl.i.p.xacc" ASL_PAIR_IMM_XOR, "S2.asl.i.r" ASL_IMM, "S2.asl.i.r.acc" ASL_IMM_ADD,
    "S2.asl.i.r.and" ASL_IMM_AND, "S2.asl.i.r.nac" ASL_IMM_SUB, "S2.asl.i.r.or" ASL_IMM_OR,
    "S2.asl.i.r.sat" ASL_IMM_SAT, "S2.asl.i.r.xacc" ASL_IMM_XOR, "S2.asl.i.vh" VASLH_IMM, "S2.asl.i.vw" VASLW_PAIR_IMM,
    "S2.asl.r.p" ASL_PAIR, "S2.asl.r.p.acc" ASL_PAIR_ADD, "S2.asl.r.p.and" ASL_PAIR_AND, "S2.asl.r.p.nac" ASL_PAIR_SUB,
    "S2.asl.r.p.or" ASL_PAIR_OR, "S2.asl.r.p.xor" ASL_PAIR_XOR, "S2.asl.r.r" ASL, "S2.asl.r.r.acc" ASL_ADD,
    "S2.asl.r.r.and" ASL_AND, "S2.asl.r.r.nac" ASL_SUB, "S2.asl.r.r.or" ASL_OR, "S2.asl.r.r.sat" ASL_SAT,
    "S2.asl.r.vh" VASLH, "S2.asl.r.vw" VASLW_PAIR, "S2.asr.i.p" ASR_PAIR_IMM, "S2.asr.i.p.acc" ASR_PAIR_IMM_ADD,
    "S2.asr.i.p.and" ASR_PAIR_IMM_AND, "S2.asr.i.p.nac" ASR_PAIR_IMM_SUB, "S2.asr.i.p.or" ASR_PAIR_IMM_OR,
    "S2.asr.i.p.rnd" ASR_PAIR_IMM_RND, "S2.asr.i.p.rnd.goodsyntax" ASRRND_PAIR, "S2.asr.i.r" ASR_IMM,
    "S2.asr.i.r.acc" ASR_IMM_ADD, "S2.asr.i.r.and" ASR_IMM_AND, "S2.asr.i.r.nac" ASR_IMM_SUB,
    "S2.asr.i.r.or" ASR_IMM_OR, "S2.asr.i.r.rnd" ASR_IMM_RND, "S2.asr.i.r.rnd.goodsyntax" ASRRND,
    "S2.asr.i.svw.trun" VASRW_NARROW_IMM, "S2.asr.i.vh" VASRH_IMM, "S2.asr.i.vw" VASRW_PAIR_IMM, "S2.asr.r.p" ASR_PAIR,
    "S2.asr.r.p.acc" ASR_PAIR_ADD, "S2.asr.r.p.and" ASR_PAIR_AND, "S2.asr.r.p.nac" ASR_PAIR_SUB,
    "S2.asr.r.p.or" ASR_PAIR_OR, "S2.asr.r.p.xor" ASR_PAIR_XOR, "S2.asr.r.r" ASR, "S2.asr.r.r.acc" ASR_ADD,
    "S2.asr.r.r.and" ASR_AND, "S2.asr.r.r.nac" ASR_SUB, "S2.asr.r.r.or" ASR_OR, "S2.asr.r.r.sat" ASR_SAT,
    "S2.asr.r.svw.trun" VASRW_NARROW, "S2.asr.r.vh" VASRH, "S2.asr.r.vw" VASRW_PAIR, "S2.brev" BREV,
    "S2.brevp" BREV_PAIR, "S2.cl0" CL0, "S2.cl0p" CL0_NARROW, "S2.cl1" CL1, "S2.cl1p" CL1_NARROW, "S2.clb" CLB,
    "S2.clbnorm" NORMAMT, "S2.clbp" CLB_NARROW, "S2.clrbit.i" CLRBIT_IMM, "S2.clrbit.r" CLRBIT, "S2.ct0" CT0,
    "S2.ct0p" CT0_NARROW, "S2.ct1" CT1, "S2.ct1p" CT1_NARROW, "S2.deinterleave" DEINTERLEAVE,
    "S2.extractu" EXTRACTU_IMM, "S2.extractu.rp" EXTRACTU, "S2.extractup" EXTRACTU_PAIR_IMM,
    "S2.extractup.rp" EXTRACTU_PAIR, "S2.insert" INSERT_IMM, "S2.insert.rp" INSERT, "S2.insertp" INSERT_PAIR_IMM,
    "S2.insertp.rp" INSERT_PAIR, "S2.interleave" INTERLEAVE, "S2.lfsp" LFS, "S2.lsl.r.p" LSL_PAIR,
    "S2.lsl.r.p.acc" LSL_PAIR_ADD, "S2.lsl.r.p.and" LSL_PAIR_AND, "S2.lsl.r.p.nac" LSL_PAIR_SUB,
    "S2.lsl.r.p.or" LSL_PAIR_OR, "S2.lsl.r.p.xor" LSL_PAIR_XOR, "S2.lsl.r.r" LSL, "S2.lsl.r.r.acc" LSL_ADD,
    "S2.lsl.r.r.and" LSL_AND, "S2.lsl.r.r.nac" LSL_SUB, "S2.lsl.r.r.or" LSL_OR, "S2.lsl.r.vh" VLSLH,
    "S2.lsl.r.vw" VLSLW_PAIR, "S2.lsr.i.p" LSR_PAIR_IMM, "S2.lsr.i.p.acc" LSR_PAIR_IMM_ADD,
    "S2.lsr.i.p.and" LSR_PAIR_IMM_AND, "S2.lsr.i.p.nac" LSR_PAIR_IMM_SUB, "S2.lsr.i.p.or" LSR_PAIR_IMM_OR,
    "S2.lsr.i.p.xacc" LSR_PAIR_IMM_XOR, "S2.lsr.i.r" LSR_IMM, "S2.lsr.i.r.acc" LSR_IMM_ADD,
    "S2.lsr.i.r.and" LSR_IMM_AND, "S2.lsr.i.r.nac" LSR_IMM_SUB, "S2.lsr.i.r.or" LSR_IMM_OR,
    "S2.lsr.i.r.xacc" LSR_IMM_XOR, "S2.lsr.i.vh" VLSRH_IMM, "S2.lsr.i.vw" VLSRW_PAIR_IMM, "S2.lsr.r.p" LSR_PAIR,
    "S2.lsr.r.p.acc" LSR_PAIR_ADD, "S2.lsr.r.p.and" LSR_PAIR_AND, "S2.lsr.r.p.nac" LSR_PAIR_SUB,
    "S2.lsr.r.p.or" LSR_PAIR_OR, "S2.lsr.r.p.xor" LSR_PAIR_XOR, "S2.lsr.r.r" LSR, "S2.lsr.r.r.acc" LSR_ADD,
    "S2.lsr.r.r.and" LSR_AND, "S2.lsr.r.r.nac" LSR_SUB, "S2.lsr.r.r.or" LSR_OR, "S2.lsr.r.vh" VLSRH,
    "S2.lsr.r.vw" VLSRW_PAIR, "S2.mask" MASK_IMM, "S2.packhl" PACKHL, "S2.parityp" PARITY_NARROW,
    "S2.setbit.i" SETBIT_IMM, "S2.setbit.r" SETBIT, "S2.shuffeb" SHUFFEB, "S2.shuffeh" SHUFFEH, "S2.shuffob" SHUFFOB,
    "S2.shuffoh" SHUFFOH, "S2.svsathb" VSATHB, "S2.svsathub" VSATHUB, "S2.tableidxb.goodsyntax" TABLEIDXB,
    "S2.tableidxd.goodsyntax" TABLEIDXD, "S2.tableidxh.goodsyntax" TABLEIDXH, "S2.tableidxw.goodsyntax" TABLEIDXW,
    "S2.togglebit.i" TOGGLEBIT_IMM, "S2.togglebit.r" TOGGLEBIT, "S2.tstbit.i" TSTBIT_IMM, "S2.tstbit.r" TSTBIT,
    "S2.valignib" VALIGNB_IMM, "S2.valignrb" VALIGNB, "S2.vcnegh" VCNEGH, "S2.vcrotate" VCROTATE,
    "S2.vrcnegh" VRCNEGH_ADD, "S2.vrndpackwh" VRNDWH, "S2.vrndpackwhs" VRNDWH_SAT, "S2.vsathb" VSATHB_NARROW,
    "S2.vsathb.nopack" VSATHB_PAIR, "S2.vsathub" VSATHUB_NARROW, "S2.vsathub.nopack" VSATHUB_PAIR,
    "S2.vsatwh" VSATWH_NARROW, "S2.vsatwh.nopack" VSATWH_PAIR, "S2.vsatwuh" VSATWUH_NARROW,
    "S2.vsatwuh.nopack" VSATWUH_PAIR, "S2.vsplatrb" VSPLATB, "S2.vsplatrh" VSPLATH, "S2.vspliceib" VSPLICEB_IMM,
    "S2.vsplicerb" VSPLICEB, "S2.vsxtbh" VSXTBH, "S2.vsxthw" VSXTHW, "S2.vtrunehb" VTRUNEHB_NARROW,
    "S2.vtrunewh" VTRUNEWH, "S2.vtrunohb" VTRUNOHB_NARROW, "S2.vtrunowh" VTRUNOWH, "S2.vzxtbh" VZXTBH,
    "S2.vzxthw" VZXTHW,
    "S4.addaddi" ADD_ADD_IMM, "S4.addi.asl.ri" ADD_ASL_IMM, "S4.addi.lsr.ri" ADD_LSR_IMM, "S4.andi.asl.ri" AND_ASL_IMM,
    "S4.andi.lsr.ri" AND_LSR_IMM, "S4.clbaddi" ADD_CLB_IMM, "S4.clbpaddi" ADD_CLB_NARROW_IMM,
    "S4.clbpnorm" NORMAMT_NARROW, "S4.extract" EXTRACT_IMM, "S4.extract.rp" EXTRACT, "S4.extractp" EXTRACT_PAIR_IMM,
    "S4.extractp.rp" EXTRACT_PAIR, "S4.lsli" LSL_IMM, "S4.ntstbit.i" TSTBIT_IMM_NOT, "S4.ntstbit.r" TSTBIT_NOT,
    "S4.or.andi" AND_IMM_OR, "S4.or.andix" OR_AND_IMM, "S4.or.ori" OR_IMM_OR, "S4.ori.asl.ri" OR_ASL_IMM,
    "S4.ori.lsr.ri" OR_LSR_IMM, "S4.parity" PARITY, "S4.subaddi" ADD_SUB_IMM, "S4.subi.asl.ri" SUB_ASL_IMM,
    "S4.subi.lsr.ri" SUB_LSR_IMM, "S4.vrcrotate" VRCROTATE, "S4.vrcrotate.acc" VRCROTATE_ADD,
    "S4.vxaddsubh" VXADDSUBH_SAT, "S4.vxaddsubhr" VXADDSUBH_RND_HALF_SAT, "S4.vxaddsubw" VXADDSUBW_SAT,
    "S4.vxsubaddh" VXSUBADDH_SAT, "S4.vxsubaddhr" VXSUBADDH_RND_HALF_SAT, "S4.vxsubaddw" VXSUBADDW_SAT,
    "S5.asrhub.rnd.sat.goodsyntax" VASRHUB_RND, "S5.asrhub.sat" VASRHUB_IMM_SAT, "S5.popcountp" POPCOUNT,
    "S5.vasrhrnd.goodsyntax" VASRH_RND,
    "S6.rol.i.p" ROL_PAIR_IMM, "S6.rol.i.p.acc" ROL_PAIR_IMM_ADD, "S6.rol.i.p.and" ROL_PAIR_IMM_AND,
    "S6.rol.i.p.nac" ROL_PAIR_IMM_SUB, "S6.rol.i.p.or" ROL_PAIR_IMM_OR, "S6.rol.i.p.xacc" ROL_PAIR_IMM_XOR,
    "S6.rol.i.r" ROL_IMM, "S6.rol.i.r.acc" ROL_IMM_ADD, "S6.rol.i.r.and" ROL_IMM_AND, "S6.rol.i.r.nac" ROL_IMM_SUB,
    "S6.rol.i.r.or" ROL_IMM_OR, "S6.rol.i.r.xacc" ROL_IMM_XOR, "S6.vsplatrbp" VSPLATB_WIDE,
    "S6.vtrunehb.ppp" VTRUNEHB_PAIR, "S6.vtrunohb.ppp" VTRUNOHB_PAIR,
    "Y2.dccleana" DCCLEANA, "Y2.dccleaninva" DCCLEANINVA, "Y2.dcinva" DCINVA, "Y2.dczeroa" DCZEROA,
    "Y4.l2fetch" L2FETCH,
    "Y5.l2fetch" L2FETCH_PAIR,
    "Y6.dmlink" DMLINK, "Y6.dmpause" DMPAUSE, "Y6.dmpoll" DMPOLL, "Y6.dmresume" DMRESUME, "Y6.dmstart" DMSTART,
    "Y6.dmwait" DMWAIT,
}
