#nullable enable

namespace GasMirror.Core
{
    /// <summary>Looks for the entries of one list in another. Both mostly keep their order, so it goes on from its last find.</summary>
    internal struct IdSearch
    {
        private readonly Slice<Event> list;
        private int from;

        public IdSearch(Slice<Event> list) : this() => this.list = list;

        /// <summary>Returns where an event with that ID is, or -1.</summary>
        public int Find(ulong id)
        {
            for (int n = 0; n < list.Count; n++)
            {
                int i = (from + n) % list.Count;
                if (list[i].ID != id) continue;
                from = i + 1;
                return i;
            }
            return -1;
        }
    }
}
