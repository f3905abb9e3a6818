#nullable enable

namespace GasMirror.Core
{
    /// <summary>
    /// Edits a list while a patch is read. Removals leave one gap that only
    /// moves forward, so any number of them cost a single pass over the list.
    /// </summary>
    internal struct Cursor<T> where T : struct
    {
        private readonly Slice<T> list;
        private int kept, gap; // the gap starts after the first kept entries

        public Cursor(Slice<T> list) : this() => this.list = list;

        public readonly int Count => list.Count - gap;

        public readonly ref T At(int i) => ref list[i >= kept ? i + gap : i];

        public void Remove(int i)
        {
            if (i < kept)
            {
                throw new ProtocolException("a patch's removals are out of order");
            }
            list.Span.Slice(kept + gap, i - kept).CopyTo(list.Span.Slice(kept));
            kept = i;
            gap++;
        }

        public readonly void Finish() => list.RemoveRange(kept, gap);
    }
}
