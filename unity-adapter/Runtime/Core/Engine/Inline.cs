#nullable enable

namespace GasMirror.Core
{
    // Fixed arrays that are copied with the struct that holds them, as Go's are. C# 9 has none in safe code.

    internal struct Inline4<T> where T : struct
    {
        private T a, b, c, d;

        public T this[int index]
        {
            readonly get => index switch { 0 => a, 1 => b, 2 => c, _ => d };
            set
            {
                switch (index)
                {
                    case 0: a = value; break;
                    case 1: b = value; break;
                    case 2: c = value; break;
                    default: d = value; break;
                }
            }
        }
    }

    internal struct Inline8<T> where T : struct
    {
        private Inline4<T> low, high;

        public T this[int index]
        {
            readonly get => index < 4 ? low[index] : high[index - 4];
            set
            {
                if (index < 4) low[index] = value;
                else high[index - 4] = value;
            }
        }
    }

    internal struct Inline12<T> where T : struct
    {
        private Inline8<T> low;
        private Inline4<T> high;

        public T this[int index]
        {
            readonly get => index < 8 ? low[index] : high[index - 8];
            set
            {
                if (index < 8) low[index] = value;
                else high[index - 8] = value;
            }
        }
    }
}
