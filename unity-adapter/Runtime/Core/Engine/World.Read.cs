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
            if (DoubtsRead(instr, e)) return Reasons.Unsure;
            if (instr.Op == Opcode.Attr) return Read(e, (int)instr.Arg, out v);
            v = Formula.Truth(e.HasTag((int)instr.Arg));
            return Reason.OK;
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
        private bool DoubtsRead(Instr instr, Entity e)
        {
            if (instr.Op == Opcode.Tag) return DoubtsTag(e, (int)instr.Arg, Grade.Faint);
            return Rules.Units[e.Unit].Has[instr.Arg] && DoubtsValue(e, (int)instr.Arg);
        }

        /// <summary>Reports whether a formula reads something that is in doubt.</summary>
        private bool DoubtsFormula(Formula p, in Scope s, Entity? target)
        {
            foreach (Instr instr in p.Code)
            {
                if (!instr.Op.HasSubject()) continue;
                FindSubject(instr.Of, s, target, out Entity? e);
                if (e != null && DoubtsRead(instr, e)) return true;
            }
            return false;
        }
    }
}
