#nullable enable
using System;

namespace GasMirror.Core
{
    /// <summary>A stock of uses that return one at a time. The caller keeps the limit. The default is full.</summary>
    internal struct Charges
    {
        /// <summary>The charges that have yet to return. Early uses can take it past the limit.</summary>
        public int Spent;
        /// <summary>The tick at which the next charge returns, or 0 when full.</summary>
        public long Next;
        /// <summary>The time between returns.</summary>
        public long Length;

        public readonly int Available(int limit) => Math.Max(limit - Spent, 0);

        /// <summary>The ticks until a request may run; 0 means now.</summary>
        public readonly long Wait(long now, int limit, Tolerance tolerance)
        {
            if (Spent < limit) return 0;
            // Charges that were used early have to return first.
            Value owed = Value.FromInt(Spent - limit);
            return Next.Plus(Length.Times(owed)).Minus(tolerance.Of(Length)).Until(now);
        }

        /// <summary>A return that is under way keeps its tick; later ones take the new length.</summary>
        public void Spend(long now, long length)
        {
            Refill(now);
            Length = Math.Max(length, 1);
            if (Spent == 0) Next = now.Plus(Length);
            Spent++;
        }

        /// <summary>Returns every charge that is due. Calling it late gives the same as calling it on every tick.</summary>
        public void Refill(long now)
        {
            if (Spent <= 0 || now < Next) return;
            long length = Math.Max(Length, 1);
            long due = (now.Minus(Next) / length).Plus(1);
            if (due >= Spent)
            {
                Spent = 0;
                Next = 0;
                return;
            }
            Spent -= (int)due;
            Next = Next.Plus((due - 1) * length).Plus(length);
        }

        /// <summary>Brings the returns forward: what the next has no use for goes to those after it. A negative amount delays them.</summary>
        public void Shorten(long now, long by)
        {
            Refill(now);
            if (Spent <= 0) return;
            Next = Next.Minus(by);
            Refill(now);
        }
    }
}
