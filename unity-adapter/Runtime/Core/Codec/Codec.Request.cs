#nullable enable

namespace GasMirror.Core
{
    internal sealed partial class Codec
    {
        /// <summary>Writes what a client sends.</summary>
        public void WriteRequest(Writer w, in Request request)
        {
            w.Uvarint(request.Entity);
            w.Uvarint((request.Seq & ~Core.Activation.ServerSeq) << 1 | request.Seq / Core.Activation.ServerSeq);
            w.Uvarint((ulong)request.Tick);
            w.Uvarint((ulong)request.Ability);
            bool hasValues = request.Values.Count > 0;
            w.Flags(request.Stop, request.Placed, hasValues);
            if (request.Stop && rules.Abilities[request.Ability].Holds)
            {
                w.Uvarint((ulong)request.StopKind);
                w.Uvarint((ulong)request.After);
            }
            if (request.Aims)
            {
                WriteTarget(w, request.Target, request.Ability);
            }
            if (request.Placed)
            {
                WriteVec(w, request.Pose.Position);
                WriteVec(w, request.Pose.Facing);
                w.Uvarint(request.Warps);
                w.Uvarint((ulong)request.Seen);
            }
            if (hasValues)
            {
                WriteValues(w, request.Values);
            }
        }

        private void WriteTarget(Writer w, in Targets t, int ability)
        {
            if (AimsAtVec(rules, ability))
            {
                WriteVec(w, t.Vec);
                return;
            }
            w.Uvarint((ulong)t.Count);
            for (int i = 0; i < t.Count; i++)
            {
                w.Uvarint(t.Entities[i]);
            }
        }

        private static void WriteVec(Writer w, in Vec v)
        {
            w.Value(v.X);
            w.Value(v.Y);
            w.Value(v.Z);
        }

        private static void WriteValues(Writer w, in Values v)
        {
            w.Uvarint(v.Count);
            int least = 0;
            for (int i = 0; i < v.Count; i++)
            {
                w.Uvarint((ulong)(v.Names[i] - least));
                w.Value(v.Of[i]);
                least = v.Names[i] + 1;
            }
        }
    }
}
