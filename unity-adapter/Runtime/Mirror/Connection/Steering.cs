#nullable enable
using GasMirror.Core;
using UnityEngine;

namespace GasMirror
{
    /// <summary>
    /// Lets go of a direction that game code has stopped giving. The predictor holds one until the next,
    /// so a script that is disabled or destroyed would leave its player walking.
    /// </summary>
    internal sealed class Steering
    {
        readonly Predictor predictor;
        readonly Slice<Hold> holds = Slice<Hold>.Reserved(4);

        public Steering(Predictor predictor) => this.predictor = predictor;

        public bool Walk(uint entity, in Vec direction, in Vec facing)
        {
            if (predictor.Walk(entity, direction, facing) != Reason.OK) return false;
            var hold = new Hold { Entity = entity, Facing = facing, Renewed = true, FixedTime = Time.inFixedTimeStep ? Time.fixedTimeAsDouble : double.NaN };
            int i = IndexOf(entity);
            if (i < 0) holds.Add(hold);
            else holds[i] = hold;
            return true;
        }

        public bool WalkTo(uint entity, in Vec destination)
        {
            int i = IndexOf(entity);
            if (i >= 0 && holds[i].Lapsed)
            {
                // The facing of an earlier Walk must not have it walk sideways.
                predictor.Walk(entity, default, default);
                holds.RemoveAt(i);
            }
            return predictor.WalkTo(entity, destination) == Reason.OK;
        }

        /// <summary>Stops each entity that Walk has not been called for. It keeps its facing, which a call in one frame would be too short for.</summary>
        public void EndFrame()
        {
            for (int i = holds.Count - 1; i >= 0; i--)
            {
                ref Hold hold = ref holds[i];
                if (predictor.ViewWorld.Entity(hold.Entity) is not { Owned: true })
                {
                    holds.RemoveAt(i);
                    continue;
                }
                bool inSameFixedStep = hold.FixedTime == Time.fixedTimeAsDouble && Time.timeScale > 0;
                if (!hold.Renewed && !inSameFixedStep && !hold.Lapsed)
                {
                    predictor.Walk(hold.Entity, default, hold.Facing);
                    hold.Lapsed = true;
                }
                hold.Renewed = false;
            }
        }

        int IndexOf(uint entity) => holds.FindIndex(entity, static (in Hold hold, uint entity) => hold.Entity == entity);

        // The last call of Walk for an entity.
        struct Hold
        {
            public uint Entity;
            public Vec Facing;
            public bool Renewed; // in this frame
            public bool Lapsed;
            public double FixedTime; // of the fixed step that it was made in, or NaN
        }
    }
}
