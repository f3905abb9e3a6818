#nullable enable
using System;

namespace GasMirror.Core
{
    // What formulas read of their subjects.
    internal sealed partial class World
    {
        /// <summary>Loads an instruction that has a subject. Everything of nobody's is 0.</summary>
        private Reason ReadSubject(Instr instr, in Scope s, Entity? target, out Value v)
        {
            v = Value.Zero;
            if (instr.Of == Subject.Source && instr.Op == Opcode.Attr) return ReadSource(s, (int)instr.Arg, out v);
            if (!FindSubject(instr.Of, s, target, out Entity? e)) return Reasons.Unsure;
            if (e == null) return Reason.OK;
            if (DoubtsRead(instr, e, Grade.Faint) || (instr.Op == Opcode.AbilityLevel && !e.Owned)) return Reasons.Unsure;
            if (instr.Op == Opcode.Attr) return Read(e, (int)instr.Arg, out v);
            v = instr.Op switch
            {
                Opcode.Tag => Formula.Truth(e.HasTag((int)instr.Arg)),
                Opcode.Stacks => Value.FromInt(StacksOf(e, (int)instr.Arg)),
                _ => Value.FromInt(Level(e, (int)instr.Arg)),
            };
            return Reason.OK;
        }

        /// <summary>Sums those of all e's instances of an effect, inhibited or not.</summary>
        private static int StacksOf(Entity e, int effect)
        {
            int stacks = 0;
            foreach (ref Effect fx in e.Effects)
            {
                if (!fx.Gone && fx.Def == effect) stacks += fx.Stacks;
            }
            return stacks;
        }

        /// <summary>Gives 0 for an attribute that e lacks.</summary>
        private Reason Read(Entity e, int attr, out Value v)
        {
            v = Value.Zero;
            if (!Rules.Units[e.Unit].Has[attr]) return Reason.OK;
            if (!Knows(e, attr) || DoubtsValue(e, attr)) return Reasons.Unsure;
            v = e.Attrs[attr].Current;
            return Reason.OK;
        }

        private Reason ReadSource(in Scope s, int attr, out Value v)
        {
            v = Value.Zero;
            if (s.Object != null && !s.Live)
            {
                int i = Array.IndexOf(Rules.Objects[s.Object.Def].Captures, attr);
                if (i >= 0 && i < s.Object.Captured.Count)
                {
                    if (s.Object.Unsure || !Shows(s.Object, attr)) return Reasons.Unsure;
                    v = s.Object.Captured[i];
                    return Reason.OK;
                }
            }
            return s.Source == null ? Reasons.Unsure : Read(s.Source, attr, out v);
        }

        /// <summary>Reports whether what an instruction reads of e is in doubt.</summary>
        private bool DoubtsRead(Instr instr, Entity e, Grade least)
        {
            int id = (int)instr.Arg;
            return instr.Op switch
            {
                Opcode.Attr => Rules.Units[e.Unit].Has[id] && (Doubts(e, DoubtKind.Value, id, least) || Doubts(e, DoubtKind.Spending, id, least)),
                Opcode.Tag => DoubtsTag(e, id, least),
                Opcode.Stacks => Doubts(e, DoubtKind.Effect, id, least),
                Opcode.AbilityLevel => Doubts(e, DoubtKind.Grant, id, least),
                _ => DoubtsPlace(e, least),
            };
        }

        /// <summary>Reports whether a formula reads something that is in doubt.</summary>
        private bool DoubtsFormula(Formula p, in Scope s, Entity? target, Grade least)
        {
            foreach (Instr instr in p.Code)
            {
                if (instr.Op.HasSubject() && DoubtsReadOf(instr.Of, instr, s, target, least)) return true;
                if (instr.Op.Measures() && DoubtsReadOf((Subject)instr.Arg, instr, s, target, least)) return true;
            }
            return false;
        }

        private bool DoubtsReadOf(Subject who, Instr instr, in Scope s, Entity? target, Grade least)
        {
            FindSubject(who, s, target, out Entity? e);
            return e != null && DoubtsRead(instr, e, least);
        }
    }
}
