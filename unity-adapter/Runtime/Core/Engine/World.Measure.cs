#nullable enable

namespace GasMirror.Core
{
    internal sealed partial class World
    {
        /// <summary>Loads the distance or the angle between two subjects. It is 0 if either is nobody.</summary>
        private Reason Compare(Instr instr, in Scope s, Entity? target, out Value v)
        {
            v = Value.Zero;
            for (int end = 0; end < 2; end++)
            {
                Subject who = end == 0 ? instr.Of : (Subject)instr.Arg;
                if (!BodyOf(who, s, target, out Entity? e) || DoubtsPlace(e, Grade.Faint)) return Reasons.Unsure;
                if (e == null && who > Subject.Aim) return Reason.OK;
            }
            (Vec from, Vec facing) = PoseOf(instr.Of, s, target);
            (Vec to, _) = PoseOf((Subject)instr.Arg, s, target);
            v = instr.Op == Opcode.Distance ? from.Dist(to) : Vec.Bearing(facing, to - from);
            return Reason.OK;
        }

        /// <summary>FindSubject, but it gives nobody for the source of an object, which counts as being where that began.</summary>
        private bool BodyOf(Subject who, in Scope s, Entity? target, out Entity? e)
        {
            e = null;
            bool launched = who == Subject.Source && s.Object != null && !s.Live;
            return launched || FindSubject(who, s, target, out e);
        }

        /// <summary>Returns where a subject stands. For nobody, that is the aimed point.</summary>
        private (Vec Position, Vec Facing) PoseOf(Subject who, in Scope s, Entity? target)
        {
            BodyOf(who, s, target, out Entity? e);
            if (e != null) return (e.Position, e.Facing);
            if (who != Subject.Source) return (s.Aim, default);
            return s.Object != null ? (s.Object.Origin, s.Object.Facing) : (s.Origin, s.Dir);
        }
    }
}
