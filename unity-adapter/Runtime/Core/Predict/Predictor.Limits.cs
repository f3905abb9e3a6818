#nullable enable

namespace GasMirror.Core
{
    // These bound a client's memory, whatever the server sends.
    internal sealed partial class Predictor
    {
        /// <summary>Bounds the entities that a client sees at once.</summary>
        public const int MaxInView = 1 << 17;

        // How many events are enough for one Update: a tick's worth at the most that a server makes.
        private const int FrameEvents = 1 << 16;

        // Holds that, a further tick, and the periodic executions that are derived between two messages.
        private const int MaxArrived = 4 * FrameEvents;

        // Bounds the periodic executions that are told ahead of the server. The rest are told when it confirms them.
        private const int MaxForeseen = 1024;

        // Allows for a tick's new ones coming ahead of its removals.
        private const int MaxObjects = 2 * World.MaxObjects;

        /// <summary>Whether so many events wait that Update should come before the next message.</summary>
        public bool Full => arrived.Count >= FrameEvents && !midTick;

        // How many entities a snapshot would add to.
        private int Staying => Away ? 0 : confirmed.Entities.Count;

        // Fails the message that is being read once it has brought too much.
        private void CheckEvents()
        {
            if (arrived.Count > MaxArrived)
            {
                throw new ProtocolException($"over {MaxArrived} events wait for one frame");
            }
            if (confirmed.Objects.Count > MaxObjects)
            {
                throw new ProtocolException($"over {MaxObjects} projectiles and areas are in view");
            }
        }

        private static void CheckInView(int entities)
        {
            if (entities > MaxInView)
            {
                throw new ProtocolException($"over {MaxInView} entities are in view");
            }
        }

        // Whether a predicted event may join that many others.
        private static bool HasRoom(int others, in Event ev) => others < MaxForeseen || ev.Kind != EventKind.EffectExecuted;
    }
}
