#nullable disable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace UnityEngine
{
    public partial class AsyncOperation
    {
        public bool isDone { get; internal set; }
    }
}

namespace StandIns
{
    /// <summary>Loads and unloads the scenes of a running game, one after the other, as Unity does.</summary>
    public static class SceneLoader
    {
        static readonly Queue<(AsyncOperation Operation, Action Finish)> Pending = new Queue<(AsyncOperation, Action)>();

        /// <summary>What makes the objects of each scene in the build, by its path.</summary>
        public static Dictionary<string, Action> Builders { get; } = new Dictionary<string, Action>();

        /// <summary>While it is set, no load finishes.</summary>
        public static bool Stalled { get; set; }

        public static string ActivePath => OpenScene.All.FirstOrDefault()?.Path ?? "";

        public static AsyncOperation Load(string path, bool additive) => Enqueue(() =>
        {
            if (!additive)
            {
                UnityLoop.UnloadScene();
                OpenScene.All.Clear();
            }
            var scene = new OpenScene { Path = path };
            OpenScene.All.Add(scene);
            scene.Fill(Builders[path]);
        });

        public static AsyncOperation Unload(string path) => Enqueue(() =>
        {
            OpenScene scene = OpenScene.All.Single(s => s.Path == path);
            scene.Unload();
            OpenScene.All.Remove(scene);
        });

        /// <summary>Finishes the oldest operation. It belongs between two frames.</summary>
        public static void Advance()
        {
            if (Stalled || !Pending.TryDequeue(out (AsyncOperation Operation, Action Finish) next)) return;
            next.Finish();
            next.Operation.isDone = true;
        }

        public static void Reset()
        {
            Pending.Clear();
            Builders.Clear();
            OpenScene.All.Clear();
            Stalled = false;
        }

        static AsyncOperation Enqueue(Action finish)
        {
            var operation = new AsyncOperation();
            Pending.Enqueue((operation, finish));
            return operation;
        }
    }
}
