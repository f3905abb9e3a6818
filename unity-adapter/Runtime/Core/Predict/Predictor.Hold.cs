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

        // Makes a request right for an ability that is held. A view runs a press that the link holds up again and again,
        // ever later, so the release of one that has had no verdict counts from the tick that it asked for.
        private void FitToHold(Entity e, ref Request r)
        {
            view.FitToHold(e, ref r, turned);
            if (!r.Stop || !rules.Abilities[r.Ability].Holds) return;
            for (int i = pending.Count - 1; i >= 0; i--)
            {
                ref Request press = ref pending[i].Request;
                if (press.Entity != r.Entity || press.Ability != r.Ability || press.Stop) continue;
                if (!pending[i].Early) r.After = Math.Max(r.After, r.Tick - press.Tick); // or else it waits in the input buffer first
                return;
            }
        }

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
