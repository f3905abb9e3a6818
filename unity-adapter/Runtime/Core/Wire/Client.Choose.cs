#nullable enable
using System;
using System.Collections.Generic;
using System.Text;

namespace GasMirror.Core
{
    internal sealed partial class Client
    {
        // The server answers in order, and does not repeat the unit's name.
        private readonly Queue<string> unanswered = new Queue<string>();
        private readonly Queue<(string Unit, string Refusal)> answers = new Queue<(string, string)>();

        /// <summary>Asks for a player of a unit, or to change to it. Call it only after the hello.</summary>
        public void Choose(ISender sender, string unit)
        {
            Hello.CheckName(unit);
            sender.Send(MessageKind.Choose, Encoding.UTF8.GetBytes(unit));
            unanswered.Enqueue(unit);
        }

        /// <summary>Takes the oldest answer to a Choose. The refusal is empty if it was granted.</summary>
        public bool TryTakeAnswer(out (string Unit, string Refusal) answer) => answers.TryDequeue(out answer);

        /// <summary>Refuses the choices that the server can no longer answer.</summary>
        public void AbandonChoices(string reason)
        {
            while (unanswered.Count > 0)
            {
                answers.Enqueue((unanswered.Dequeue(), reason));
            }
        }

        private void TakeChoice(ReadOnlySpan<byte> body)
        {
            string refusal = TextOf(body);
            if (refusal.Length == 0 && body.Length > 0)
            {
                throw new ProtocolException("its reason is not UTF-8");
            }
            answers.Enqueue((unanswered.Dequeue(), refusal));
        }
    }
}
