#nullable enable
using System;

namespace GasMirror.Core
{
    internal sealed partial class World
    {
        /// <summary>Both sides of a choice are worked out, so a division by zero counts only if it reaches the result.</summary>
        private struct Operand
        {
            public Value Value;
            public bool Undefined;

            /// <summary>Whether it settles the operator's result, whatever the other operand is.</summary>
            public readonly bool Decides(Opcode op) => !Undefined && (op == Opcode.And ? Value == Value.Zero : op == Opcode.Or && Value != Value.Zero);
        }

        // One is enough: on a client no formula calls out.
        private readonly Operand[] stack = new Operand[Formula.MaxDepth];

        /// <summary>Runs a formula. It fails with MissingValue, DividedByZero or Unsure, and the result is then 0.</summary>
        private Reason Eval(Formula p, in Scope s, Entity? target, out Value result)
        {
            result = Value.Zero;
            if (p.Empty) return Reason.OK;
            int top = -1;
            foreach (Instr instr in p.Code)
            {
                top += 1 - instr.Op.Operands();
                ref Operand a = ref stack[top];
                switch (instr.Op.Operands())
                {
                    case 0:
                        a.Undefined = false;
                        Reason reason = Load(instr, s, target, out a.Value);
                        if (reason != Reason.OK) return reason;
                        break;
                    case 1:
                        a.Value = instr.Op.Apply(a.Value, Value.Zero);
                        break;
                    case 2:
                        if (instr.Op == Opcode.Random) return Reasons.Unsure; // the seed never leaves the server
                        Operand b = stack[top + 1];
                        a.Undefined = Undefined(instr.Op, a, b);
                        a.Value = instr.Op.Apply(a.Value, b.Value);
                        break;
                    default:
                        Operand chosen = stack[a.Value != Value.Zero ? top + 1 : top + 2];
                        a.Value = chosen.Value;
                        a.Undefined |= chosen.Undefined;
                        break;
                }
            }
            if (stack[0].Undefined) return Reason.DividedByZero;
            result = stack[0].Value;
            return Reason.OK;
        }

        /// <summary>Reports whether an operator has no result for its two operands.</summary>
        private static bool Undefined(Opcode op, Operand a, Operand b)
        {
            if (a.Decides(op) || b.Decides(op)) return false;
            return a.Undefined || b.Undefined || (op == Opcode.Div && b.Value == Value.Zero);
        }

        /// <summary>Reports whether a reason is a formula's lack of a value.</summary>
        private static bool Failed(Reason reason) => reason is Reason.MissingValue or Reason.DividedByZero;

        /// <summary>Returns why a formula that will be needed later has no value, or else OK.</summary>
        private Reason Probe(Formula p, in Scope s, Entity? target)
        {
            if (!p.MayFail) return Reason.OK;
            Reason reason = Eval(p, s, target, out _);
            return Failed(reason) ? reason : Reason.OK;
        }

        /// <summary>Tells of a formula that failed where there is nothing left to refuse.</summary>
        private void ReportFailure(Reason reason, in Scope s, Entity? e)
        {
            if (Failed(reason)) Emit(new Event { Kind = EventKind.FormulaFailed, Entity = e?.ID ?? 0, Other = s.Key.Entity, Key = s.Key, Reason = reason });
        }

        /// <summary>Runs a formula that gives a length of time, and rounds it up.</summary>
        private Reason EvalTicks(Formula p, in Scope s, Entity? target, out long ticks)
        {
            Reason reason = Eval(p, s, target, out Value v);
            ticks = BoundTicks(v.Ceil().Int());
            return reason;
        }

        private static long BoundTicks(long ticks) => Math.Min(Math.Max(ticks, -Tables.MaxTicks), Tables.MaxTicks);

        private Reason Load(Instr instr, in Scope s, Entity? target, out Value v)
        {
            v = Value.Zero;
            switch (instr.Op)
            {
                case Opcode.Const:
                    v = Value.FromRaw(instr.Arg);
                    return Reason.OK;
                case Opcode.Attr or Opcode.Tag or Opcode.Stacks or Opcode.AbilityLevel:
                    return ReadSubject(instr, s, target, out v);
                case Opcode.Distance or Opcode.Angle:
                    return Compare(instr, s, target, out v);
                case Opcode.Hop:
                    v = Value.FromInt(s.Hop);
                    return Reason.OK;
                case Opcode.Blocked:
                    v = Formula.Truth(s.Blocked);
                    return Reason.OK;
                case Opcode.Level:
                    v = Value.FromInt(s.Level);
                    return Reason.OK;
                case Opcode.Table:
                    Value[] table = Rules.Levels[instr.Arg];
                    v = table[Math.Min(Math.Max(s.Level, 1), table.Length) - 1];
                    return Reason.OK;
                case Opcode.Caller:
                    bool nothingHeld = instr.Arg == Rules.Held && !s.Values.Has(Rules.Held);
                    return nothingHeld ? Reason.OK : s.Values.Get((int)instr.Arg, out v);
                default:
                    return Reasons.Unsure;
            }
        }
    }
}
