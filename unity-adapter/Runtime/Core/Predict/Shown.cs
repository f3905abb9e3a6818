#nullable enable
using System.Collections.Generic;

namespace GasMirror.Core
{
    /// <summary>The state as game code has been told it.</summary>
    internal sealed class Shown
    {
        public readonly List<ShownEntity> Entities = new List<ShownEntity>(); // by id
        public readonly Slice<Event> Objects = new Slice<Event>(); // each one's ObjectAdded, at its latest place
        public readonly Slice<Event> Next = new Slice<Event>(); // storage for the list being compared
        public bool Gap; // the view is the first after a lost connection

        /// <summary>Returns where an entity is, or belongs.</summary>
        public int Index(uint id, out bool found)
        {
            int low = 0, high = Entities.Count;
            while (low < high)
            {
                int middle = (low + high) / 2;
                if (Entities[middle].ID < id)
                {
                    low = middle + 1;
                }
                else
                {
                    high = middle;
                }
            }
            found = low < Entities.Count && Entities[low].ID == id;
            return low;
        }

        public ShownEntity? Entity(uint id)
        {
            int i = Index(id, out bool found);
            return found ? Entities[i] : null;
        }
    }

    internal sealed class ShownEntity
    {
        public readonly uint ID;
        public readonly int Unit;
        public readonly Value[] Current;
        public readonly int[] Tags;
        public readonly Slice<int> Abilities = new Slice<int>(); // sorted
        public readonly Slice<Event> Effects = new Slice<Event>(); // each one's EffectAdded
        public readonly Slice<Event> Running = new Slice<Event>(); // each one's AbilityActivated
        public bool New = true;

        public ShownEntity(Entity e)
        {
            ID = e.ID;
            Unit = e.Unit;
            Current = new Value[e.Attrs.Length];
            Tags = new int[e.Tags.Length];
        }

        public int RunningIndex(ulong seq) => Running.FindIndex(seq, static (in Event start, ulong seq) => start.Key.Seq == seq);
    }
}
