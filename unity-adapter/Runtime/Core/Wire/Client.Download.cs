#nullable enable
using System;
using System.Collections.Generic;

namespace GasMirror.Core
{
    // Gets the levels that the rules name and the shelf lacks.
    internal sealed partial class Client
    {
        // How many levels one fetch may name.
        private const int MaxFetched = 64;

        private readonly LevelShelf shelf;

        // The start of one level's pack, which outlasts a connection and a room.
        private RulesHash partialOf;
        private Writer partial = new Writer();

        // Since the last welcome.
        private readonly List<RulesHash> awaited = new List<RulesHash>(); // asked for, in order
        private bool owesFetch;
        private int untold; // bytes that it has yet to say it has taken
        private long received, left;

        /// <summary>Whether it has asked for levels that have yet to come.</summary>
        public bool Downloading => Predictor == null && (owesFetch || awaited.Count > 0);

        /// <summary>How many bytes of levels have come since the last welcome, and how many there are in all. The total may grow.</summary>
        public (long Received, long Total) Download => (received, received + left);

        // Takes in that the server has forgotten what it was asked for.
        private void RestartDownload()
        {
            awaited.Clear();
            (owesFetch, untold, received, left) = (false, 0, 0, 0);
        }

        // Lets go of rules that lack levels, since a hello that names rules says that the client has those too.
        private void SuspendDownload()
        {
            RestartDownload();
            if (cached != null && cached.LacksLevels)
            {
                cached = null;
            }
        }

        // Makes the predictor for the cached rules, unless there are levels to fetch first.
        private void EnterWorld(Tables rules)
        {
            RulesHash[] hashes = rules.LevelHashes();
            owesFetch = hashes.Length > 0;
            if (rules.LacksLevels)
            {
                List<Level> found = shelf.Gather(hashes);
                if (found.Count < hashes.Length)
                {
                    return;
                }
                cached = rules = rules.WithLevels(found);
            }
            Predictor = new Predictor(rules);
            partial = new Writer();
        }

        // It comes before requests, which the server takes only from a client that has its levels.
        private void FlushDownload(ISender sender)
        {
            if (untold > 0)
            {
                var taken = new Writer();
                taken.Uvarint(Visit);
                taken.Range(untold, 1, int.MaxValue);
                untold = 0;
                sender.Send(MessageKind.Taken, taken.Bytes);
            }
            if (!owesFetch)
            {
                return;
            }
            owesFetch = false;
            if (Predictor == null)
            {
                Await(cached!.LevelHashes());
            }
            var fetch = new Writer();
            fetch.Uvarint(Visit);
            fetch.Count(awaited.Count, MaxFetched);
            foreach (RulesHash hash in awaited)
            {
                hash.Write(fetch);
            }
            fetch.Range(partial.Length, 0, LevelPack.MaxBytes);
            sender.Send(MessageKind.Fetch, fetch.Bytes);
        }

        // Picks the next levels to ask for, starting with the one that has begun to come.
        private void Await(IEnumerable<RulesHash> needed)
        {
            var lacking = new List<RulesHash>(needed);
            lacking.RemoveAll(hash => shelf.Find(hash) != null);
            int begun = lacking.IndexOf(partialOf);
            if (begun >= 0)
            {
                (lacking[0], lacking[begun]) = (lacking[begun], lacking[0]);
            }
            else
            {
                partial = new Writer();
            }
            awaited.AddRange(lacking.GetRange(0, Math.Min(lacking.Count, MaxFetched)));
            received += partial.Length;
        }

        private void TakePiece(ReadOnlySpan<byte> body)
        {
            reader.Reset(body);
            left = reader.Range(0, (long)MaxFetched * LevelPack.MaxBytes);
            bool last = reader.Flags(1) != 0;
            ReadOnlySpan<byte> data = body.Slice(body.Length - reader.Remaining);
            if (data.IsEmpty)
            {
                throw new ProtocolException("it is empty");
            }
            if (partial.Length + data.Length > LevelPack.MaxBytes)
            {
                throw new ProtocolException($"level {awaited[0]} is over the limit of {LevelPack.MaxBytes} bytes");
            }
            partialOf = awaited[0];
            partial.Raw(data);
            untold += data.Length;
            received += data.Length;
            if (last)
            {
                FinishLevel();
            }
        }

        private void FinishLevel()
        {
            byte[] packed = partial.Bytes.ToArray();
            partial = new Writer();
            shelf.Add(awaited[0], packed);
            awaited.RemoveAt(0);
            if (awaited.Count == 0)
            {
                EnterWorld(cached!);
            }
        }
    }
}
