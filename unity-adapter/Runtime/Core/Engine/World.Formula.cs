#nullable enable
using System;

namespace GasMirror.Core
{
    internal sealed partial class World
    {
        // One is enough: on a client no formula calls out.
        private readonly Value[] stack = new Value[Formula.MaxDepth];

        /// <summary>Runs a formula. It fails with MissingValue or Unsure, and the result is then 0.</summary>
        private Reason Eval(Formula p, in Scope s, Entity? target, out Value result)
        {
            result = Value.Zero;
            if (p.Empty) return Reason.OK;
            int top = -1;
            foreach (Instr instr in p.Code)
            {
                switch (instr.Op.Operands())
                {
                    case 0:
                        Reason reason = Load(instr, s, target, out stack[++top]);
                        if (reason != Reason.OK) return reason;
                        break;
                    case 1:
                        stack[top] = instr.Op.Apply(stack[top], Value.Zero, Value.Zero);
                        break;
                    case 2:
                        if (instr.Op == Opcode.Random) return Reasons.Unsure; // the seed never leaves the server
                        top--;
                        stack[top] = instr.Op.Apply(stack[top], stack[top + 1], Value.Zero);
                        break;
                    default:
                        top -= 2;
                        stack[top] = instr.Op.Apply(stack[top], stack[top + 1], stack[top + 2]);
                        break;
                }
            }
            result = stack[0];
            return Reason.OK;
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
                case Opcode.Source:
                    return ReadSource(s, (int)instr.Arg, out v);
                case Opcode.Target:
                    return Read(target, (int)instr.Arg, out v);
                case Opcode.SourceTag:
                    return s.Source == null ? Reasons.Unsure : ReadTag(s.Source, (int)instr.Arg, out v);
                case Opcode.TargetTag:
                    return target == null ? Reason.OK : ReadTag(target, (int)instr.Arg, out v);
                case Opcode.Level:
                    v = Value.FromInt(s.Level);
                    return Reason.OK;
                case Opcode.Table:
                    Value[] table = Rules.Levels[instr.Arg];
                    v = table[Math.Min(Math.Max(s.Level, 1), table.Length) - 1];
                    return Reason.OK;
                case Opcode.Caller:
                    return s.Values.Get((int)instr.Arg, out v);
                default:
                    return Reasons.Unsure;
            }
        }

        /// <summary>Gives 0 for no entity and for an attribute that it lacks.</summary>
        private Reason Read(Entity? e, int attr, out Value v)
        {
            v = Value.Zero;
            if (e == null || !Rules.Units[e.Unit].Has[attr]) return Reason.OK;
            if (!Knows(e, attr) || e.Attrs[attr].Unsure) return Reasons.Unsure;
            v = e.Attrs[attr].Current;
            return Reason.OK;
        }

        private Reason ReadSource(in Scope s, int attr, out Value v)
        {
            v = Value.Zero;
            if (s.Object != null && (!s.Live || s.Source == null))
            {
                int i = Array.IndexOf(Rules.Objects[s.Object.Def].Captures, attr);
                if (i >= 0 && i < s.Object.Captured.Count)
                {
                    if (s.Object.Unsure) return Reasons.Unsure;
                    v = s.Object.Captured[i];
                    return Reason.OK;
                }
            }
            return s.Source == null ? Reasons.Unsure : Read(s.Source, attr, out v);
        }

        private Reason ReadTag(Entity e, int tag, out Value v)
        {
            v = Value.Zero;
            if (Doubts(e, tag)) return Reasons.Unsure;
            v = Formula.Truth(e.HasTag(tag));
            return Reason.OK;
        }
    }
}
