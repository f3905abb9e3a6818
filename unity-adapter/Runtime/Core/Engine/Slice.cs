#nullable enable
using System;

namespace GasMirror.Core
{
    /// <summary>A list that hands out its entries by reference. A reference holds until the list grows.</summary>
    internal sealed class Slice<T> where T : struct
    {
        private readonly int firstCapacity;
        private T[] items = Array.Empty<T>();

        /// <summary>Makes a list that takes no storage until its first entry.</summary>
        public Slice(int firstCapacity = 4) => this.firstCapacity = firstCapacity;

        /// <summary>Makes a list that has its storage at once, so that its first use in play allocates nothing.</summary>
        public static Slice<T> Reserved(int capacity) => new Slice<T> { items = new T[capacity] };

        public int Count { get; private set; }

        public Span<T> Span => new Span<T>(items, 0, Count);

        public ref T this[int index]
        {
            get
            {
                if ((uint)index >= (uint)Count) ThrowOutOfRange();
                return ref items[index];
            }
        }

        public Span<T>.Enumerator GetEnumerator() => Span.GetEnumerator();

        public void Add(in T item)
        {
            Reserve(Count + 1);
            items[Count++] = item;
        }

        public void Insert(int index, T item)
        {
            Reserve(Count + 1);
            Array.Copy(items, index, items, index + 1, Count - index);
            items[index] = item;
            Count++;
        }

        public void RemoveAt(int index) => RemoveRange(index, 1);

        public void RemoveRange(int index, int count)
        {
            Array.Copy(items, index + count, items, index, Count - index - count);
            Count -= count;
        }

        public void Clear() => Count = 0;

        /// <summary>Cuts the list short, or lengthens it with zeroed entries.</summary>
        public void Resize(int count)
        {
            if (count > Count)
            {
                Reserve(count);
                Array.Clear(items, Count, count - Count);
            }
            Count = count;
        }

        public void CopyFrom(Slice<T> src)
        {
            Reserve(src.Count);
            Count = src.Count;
            if (Count > 0) Array.Copy(src.items, items, Count);
        }

        private void Reserve(int count)
        {
            if (count > items.Length) Array.Resize(ref items, Math.Max(count, Math.Max(2 * items.Length, firstCapacity)));
        }

        // Apart, so that the indexer can be inlined.
        private static void ThrowOutOfRange() => throw new ArgumentOutOfRangeException(null, "the index is outside the list");
    }
}
