#nullable enable
using System;
using System.IO;
using UnityEngine;

namespace GasMirror.Editor
{
    /// <summary>What a team commits.</summary>
    [Serializable]
    internal sealed class TeamSettings
    {
        public string gameFolder = "Game";
        public string serverCommand = "";
        public bool startServerWithPlay = true;
        public bool exportOnPlay = true;
        public bool exportGround = true;
        public bool exportSolids = true;
        public string agentType = "";
        public bool levelsInBuild = true;
        public string constantsFile = "Assets/GasMirror/GameNames.cs";
        public string constantsNamespace = "GameNames";
    }

    /// <summary>Paths that hold on one machine.</summary>
    [Serializable]
    internal sealed class UserSettings
    {
        public string gameFolder = "";
        public string binary = "";
    }

    /// <summary>Both settings files. They are read at each use, so that a pull or a domain reload needs no care.</summary>
    internal sealed class Settings
    {
        private const string TeamFile = "ProjectSettings/GasMirror.json";
        private const string UserFile = "UserSettings/GasMirror.json";

        public readonly TeamSettings Team = Read<TeamSettings>(TeamFile);
        public readonly UserSettings User = Read<UserSettings>(UserFile);

        /// <summary>An absolute path is kept for this user alone, and hides the team's.</summary>
        public string GameFolder
        {
            get => User.gameFolder.Length > 0 ? User.gameFolder : Team.gameFolder;
            set
            {
                string folder = value.Trim();
                User.gameFolder = Path.IsPathRooted(folder) ? folder : "";
                if (folder.Length > 0 && User.gameFolder.Length == 0) Team.gameFolder = folder.Replace('\\', '/');
            }
        }

        public string GamePath => Files.Resolve(GameFolder);

        public string ManifestPath => Path.Combine(GamePath, "manifest.yaml");

        public void Save()
        {
            Files.Write(Files.Resolve(TeamFile), JsonUtility.ToJson(Team, true) + "\n");
            Files.Write(Files.Resolve(UserFile), JsonUtility.ToJson(User, true) + "\n");
        }

        private static T Read<T>(string file) where T : new()
        {
            var settings = new T();
            try
            {
                if (Files.Read(Files.Resolve(file)) is string json) JsonUtility.FromJsonOverwrite(json, settings);
            }
            catch (ArgumentException e)
            {
                throw new ExportException($"{file} is not valid JSON. Mend or delete it. {e.Message}", e);
            }
            return settings;
        }
    }
}
