#nullable enable
using System;

namespace GasMirror.Core
{
    internal sealed partial class World
    {
        // Work is counted in actions and events. A legal game can multiply it without end,
        // so past these bounds actions, triggers and periodic executions are dropped.
        private const int MaxOperationWork = 1 << 15;
        private const int AssuredWork = 1 << 9; // for a request or the end of a cast, even in a tick that is used up
        private const int MaxPredictedWork = 1 << 12; // in a tick of a prediction, which may run it again in every frame

        private const int MaxEffects = 1 << 11; // on an entity
        private const int MaxWorldEffects = 1 << 17;

        private int work; // in this tick
        private int workLimit; // at which the operation is cut
        private bool overrun; // the operation's Overrun has been raised
        private bool overworked; // and so has the tick's
        private int effectCount; // on all entities

        // A client derives all its entities together and the server each alone, and the two must agree.
        private int TickBudget => mode == Mode.Predict ? MaxPredictedWork : int.MaxValue;

        private void Spend() => work++;

        /// <summary>Lets the operation that has just begun do some work, whatever the tick has left.</summary>
        private void Assure() => workLimit = Math.Max(workLimit, work + AssuredWork);

        /// <summary>Reports, with an Overrun on e, that the operation may start nothing more.</summary>
        private bool Exhausted(Entity? e)
        {
            if (work < workLimit) return false;
            Overrun(e);
            return true;
        }

        /// <summary>Reports that a limit cut the operation short: once, and once in all for the rest of a tick that is used up.</summary>
        private void Overrun(Entity? e)
        {
            if (overrun || overworked) return;
            overrun = true;
            overworked = work >= TickBudget;
            Emit(new Event { Kind = EventKind.Overrun, Key = new Key(actor), Entity = e?.ID ?? 0 });
            if (mode != Mode.Predict) return;
            foreach (Entity other in Entities) DoubterOf(null, Grade.Firm).Add(other, DoubtKind.All); // the server goes on from here
        }

        /// <summary>Reports, with an Overrun if not, whether e can take another effect or part of a stack.</summary>
        private bool HasRoom(Entity e)
        {
            bool room = e.Effects.Count - e.Book.Ended + e.Parts.Count < MaxEffects && effectCount < MaxWorldEffects;
            if (!room) Overrun(e);
            return room;
        }

        /// <summary>Brings the world's count up to date with e's list.</summary>
        private void CountEffects(Entity e)
        {
            int count = e.Effects.Count - e.Book.Ended;
            effectCount += count - e.Book.Counted;
            e.Book.Counted = count;
        }
    }
}
