#nullable enable
using System;

namespace GasMirror.Core
{
    internal sealed partial class Predictor
    {
        private long turned; // the tick of the last request that turned a hold

        /// <summary>Requests that a hold be let go at a target. For any other ability it is Stop.</summary>
        public Reason Release(uint entity, string ability, in Target target, out Guid guid) => StopAs(StopKind.Release, entity, ability, target, out guid);

        /// <summary>Requests that a hold be called off. For any other ability it is Stop.</summary>
        public Reason Cancel(uint entity, string ability, out Guid guid) => StopAs(StopKind.CallOff, entity, ability, default, out guid);

        /// <summary>Reports whether the newest request is a press that became a turn of its hold.</summary>
        public bool JustTurned(Guid guid) => Pending > 0 && pending[Pending - 1].Guid == guid && pending[Pending - 1].Stop;

        private Reason StopAs(StopKind kind, uint entity, string ability, in Target target, out Guid guid)
        {
            Request r = view.NewRequest(ability, target);
            r.Stop = true;
            if (rules.Abilities[r.Ability].Holds) r.StopKind = kind;
            if (!r.Aims) (r.Target, r.Values) = (default, default);
            return MakeRequest(entity, ref r, out guid);
        }
    }
}
